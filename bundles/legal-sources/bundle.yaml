name: Legal sources
owner: Knowledge team
summary: Searches the firm's guidance on the law of {{jurisdiction}}.
parameters:
  jurisdiction:
    type: choice
    description: Whose law the agent sees. All three jurisdictions are fictional.
    options: [Norvale, Estmark, Lanhai]
    default: Norvale
tools:
  - name: search_guidance
    kind: knowledge
    description: Searches legal guidance (法律指引) on the law of {{jurisdiction}}, covering contracts, employment, data protection and tax.
    phrase: Searching {{jurisdiction}} legal guidance
    folder: guidance
    filter: { jurisdiction: '{{jurisdiction}}' }
