title: Toys
baseURL: https://example.com/toys/
content: content
pypiIndex: https://example.com/simple/
sizeLimit: 500000000
failOverSizeLimit: true
limits: {unpackedBytes: 1000000, fileBytes: 100000, entries: 100, nesting: 50, aliasNodes: 100}
packages:
  - name: toy
    releases:
      - 1.0.0.json
      - {source: next.json, version: 1.10, date: "2031-04-05"}
    compare: [[1.10, 1.0.0]]
    order: [1.0.0, 1.10]
    prereleases: true
    include: ["*.json"]
    refRoot: .
    linkBase: https://example.com/toy/
