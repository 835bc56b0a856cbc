# The demo site: the manual, and two example packages. Build it with "make demo".
title: deltadoc
content: content
packages:
  - name: kite
    releases:
      - {source: testdata/example/kite/1.0.0, date: 2025-03-18}
      - {source: testdata/example/kite/1.1.0, date: 2025-09-09}
      - {source: testdata/example/kite/1.2.0, date: 2025-11-20}
      - {source: testdata/example/kite/2.0.0, date: 2026-02-24}
    compare: [[1.0.0, 2.0.0]]
  - name: forecast
    releases:
      - {source: testdata/example/forecast/1.0.0.yaml, date: 2025-05-06}
      - {source: testdata/example/forecast/1.1.0.yaml, date: 2026-01-13}
