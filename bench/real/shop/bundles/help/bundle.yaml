name: Help
owner: Support team
tools:
  - name: get_policy
    kind: canned
    description: Returns the shop’s policy on a topic.
    input:
      type: object
      properties:
        topic: { type: string, enum: [returns, warranty, shipping] }
      required: [topic]
    replies:
      - { when: { topic: returns }, result: Returns are accepted for 30 days. }
      - { when: { topic: warranty }, result: The warranty lasts 2 years. }
      - { when: { topic: shipping }, result: Shipping costs 4 pounds. }
