title: [[quote .Title]]
content: content
# With the site's address, the build adds a sitemap, canonical links and a 404 page.
# baseURL: https://example.com/docs/
[[- if .Source]]
packages:
  - name: [[quote .Name]]
    releases:
      # Leave a range open at the top, so that new releases appear, and fixed at the bottom, so that old links last.
      - [[quote .Source]]
[[- else]]
# packages:
#   - name: random
#     releases:
#       - "npm:@pulumi/random@>=4.16.0"
[[- end]]
