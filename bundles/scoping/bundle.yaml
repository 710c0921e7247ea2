name: Scoping
owner: Research team
summary: Finds the brief behind a research request, and asks which one is meant.
tools:
  - name: lookup_briefs
    kind: table
    description: Lists the research briefs that partners have filed, with client, topic, reader, word limit and hours.
    phrase: Finding the brief
    file: briefs.csv # Fictional clients.
  - kind: ask
    phrase: Checking the scope with you
