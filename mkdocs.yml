site_name: rparity
site_description: R's clustering and dimension reduction in Python, with R's exact answers
use_directory_urls: false  # so that the site also opens from a folder
exclude_docs: /gallery/
extra_css: [site.css]
hooks: [scripts/reference_hook.py]

theme:
  name: readthedocs
  highlightjs: false  # it would load from the network

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight:
      noclasses: true
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: numpy
            docstring_section_style: list
            docstring_options:
              warn_missing_types: false
            heading_level: 3
            line_length: 88
            members: false
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false

nav:
  - Contents: index.md
  - Tutorials:
      - tutorial.md
      - grading.md
  - From R to Python:
      - phrasebook.md
      - translate.md
      - verify.md
      - recordings.md
      - reading-files.md
      - datasets.md
      - interop.md
      - scikit-learn.md
  - Teaching:
      - lectures.md
      - lecture-notes.md
      - gallery.md
  - Reference:
      - Overview: reference/index.md
      - reference/data.md
      - reference/proximity.md
      - reference/partitions.md
      - reference/density-and-mixtures.md
      - reference/trees.md
      - reference/validation.md
      - reference/comparing.md
      - reference/reduction.md
      - reference/factors.md
      - reference/anomalies.md
      - reference/classification.md
      - reference/models.md
      - reference/methods.md
      - reference/graphics.md
      - reference/fviz.md
      - reference/heat-maps.md
      - reference/r.md
      - reference/testing.md
  - About:
      - parity.md
      - performance.md
      - testing.md
      - architecture.md
