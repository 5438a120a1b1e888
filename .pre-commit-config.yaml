# The hooks use the tools of the active environment, so that they match CI's.
repos:
  - repo: local
    hooks:
      - {id: clean, name: nbdev-clean, entry: nbdev-clean, language: system, pass_filenames: false, files: \.ipynb$}
      - {id: export, name: nbdev-export, entry: nbdev-export, language: system, pass_filenames: false, files: \.ipynb$}
      - id: directives
        name: directives
        entry: python .ci/lint_notebooks.py
        language: system
        pass_filenames: false
        files: \.ipynb$
      - id: reference
        name: reference pages
        entry: python .ci/reference.py
        language: system
        pass_filenames: false
        files: \.ipynb$
      - {id: ruff, name: ruff, entry: ruff check, language: system, files: \.(ipynb|py)$}
