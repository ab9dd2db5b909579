version: "2"
run:
  allow-parallel-runners: true
  build-tags: [slow]
linters:
  default: standard
  exclusions:
    paths: [node_modules]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
