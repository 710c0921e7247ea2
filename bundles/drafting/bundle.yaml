name: Drafting
owner: Drafting team
summary: Drafts and revises contracts from the firm's templates.
parameters:
  jurisdiction:
    type: choice
    description: The law that new clauses are drafted under.
    options: [Norvale, Estmark, Lanhai]
    default: Norvale
tools:
  - kind: files
    folder: documents
  - name: draft_clause
    kind: subagent
    description: Hands a brief to a specialist drafter, who returns one new contract clause in the house style.
    phrase: Drafting the clause
    prompt: |
      You draft one contract clause for Larkspur & Vane, under the law of {{jurisdiction}}.
      Open with a heading that ends in the house mark "(LV-27)".
      Write "must" for obligations, and write periods and amounts in figures.
      Look up any period or rate that the law sets.
      Return the clause, followed by one line on its source.
    bundles:
      - use: legal-sources
        with: { jurisdiction: '{{jurisdiction}}' }
