name: Files
owner: Platform team
summary: Lists, searches, reads and writes the files of the firm's open matters.
tools:
  - kind: files
    folder: matters
    mount: matters
    overrides:
      list_files: { phrase: Looking through the matter files }
      grep_files: { phrase: Searching the matter files }
      read_file: { phrase: 'Reading {path}' }
      write_file: { phrase: 'Writing {path}' }
      edit_file: { phrase: 'Revising {path}' }
