name: Document review
summary: Asks the same questions of every document, and gives one row for each.
produces: Review table
inputs:
  documents:
    type: files
    description: The documents to review
    default:
      - matters/orrery-foods/engagement-letter.md
      - matters/quillon-marine/lease-summary.md
      - matters/yunfan-tea/meeting-notes.md
steps:
  - id: table
    title: Reviewing the documents
    for_each: '{{documents}}'
    as: document
    steps:
      - id: read
        title: Reading it
        tool: files/read_file
        with: { path: '{{document}}' }
      - id: answers
        title: Answering the questions
        agent: clerk
        message: |-
          Answer from this document alone, in a few words and with its citation. Where it gives no answer, write "Not stated".
          Parties: Who are the parties?
          Deadline: What is the next deadline?
          Amount: What is the largest sum of money?

          {{read}}
        output:
          type: object
          properties:
            Parties: { type: string }
            Deadline: { type: string }
            Amount: { type: string }
          required: [Parties, Deadline, Amount]
    collect:
      Document: '{{document}}'
      Parties: '{{answers.Parties}}'
      Deadline: '{{answers.Deadline}}'
      Amount: '{{answers.Amount}}'
