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
          {{read.content}}

          Answer three questions from the document above, each in a few words. Where it gives no answer, write "Not stated".
          Parties: Which companies does it name?
          Deadline: Which time limit does it set?
          Amount: What is the largest sum of money in it?
        output:
          type: object
          properties:
            Parties: { type: string }
            Deadline: { type: string }
            Amount: { type: string }
          required: [Parties, Deadline, Amount]
    collect:
      Document: '{{document}} [{{read.sources.0.id}}]'
      Parties: '{{answers.Parties}}'
      Deadline: '{{answers.Deadline}}'
      Amount: '{{answers.Amount}}'
