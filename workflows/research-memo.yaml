name: Research memo
summary: Asks what the memo is for, researches the question and drafts it for your approval.
produces: Memo with citations
inputs:
  topic:
    type: text
    description: The question that the memo answers
    default: How long may a probation period last, and can it be renewed?
steps:
  - id: clarify
    title: Clarifying the brief
    ask: Who will read the memo, and what must they decide?
  - id: research
    title: Researching the sources
    tool: legal-sources/search_guidance
    with: { query: '{{topic}}', limit: 3 }
  - id: draft
    title: Drafting the memo
    agent: clerk
    bundles: [legal-sources]
    message: |-
      These passages were found in the legal guidance:

      {{research}}

      Write a memo of at most 120 words from them, with the answer first. After each statement of law, put its passage's id in square brackets.
      The question: {{topic}}
      The reader: {{clarify}}
      Reply with the memo alone.
  - id: approve
    title: Waiting for your approval
    approve: Is this memo ready to go out?
    show: '{{draft}}'
