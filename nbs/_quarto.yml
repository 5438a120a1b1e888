project:
  type: website
  output-dir: _docs

format:
  html:
    theme: default
    css: styles.css
    include-after-body: search_rank.html
    toc: true
    toc-depth: 2
    html-math-method: mathml  # needs no script from elsewhere
    grid:
      sidebar-width: 280px
      body-width: 1020px  # a line of 120 characters fits
      margin-width: 220px

execute:
  enabled: false  # pages show the outputs that the tests saved

filters: [imports.lua, readme.lua]

website:
  title: ecomdemand
  page-navigation: true
  sidebar:
    style: docked
    search: true
    collapse-level: 1

metadata-files: [sidebar.yml]
