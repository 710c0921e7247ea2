name: Orders
owner: Fulfilment team
tools:
  - name: get_order
    kind: canned
    description: Returns the status of an order.
    input:
      type: object
      properties:
        order_id: { type: string }
      required: [order_id]
    replies:
      - { when: { order_id: A4401 }, result: { status: shipped } }
      - { when: { order_id: B1938 }, result: { status: delivered } }
      - { when: { order_id: C7720 }, result: { status: cancelled } }
      - { when: { order_id: D3056 }, result: { status: shipped } }
      - { when: { order_id: E8812 }, result: { status: delayed } }
      - { when: { order_id: F6209 }, result: { status: delivered } }
      - { when: { order_id: G5147 }, result: { status: refunded } }
      - { when: { order_id: H2483 }, result: { status: delayed } }
      - { when: { order_id: J9075 }, result: { status: cancelled } }
      - { when: { order_id: K3361 }, result: { status: refunded } }
