name: Stores
owner: Retail team
tools:
  - name: get_store_hours
    kind: canned
    description: Returns the opening hours of the store in a city.
    input:
      type: object
      properties:
        city: { type: string }
      required: [city]
    replies:
      - { when: { city: Leeds }, result: { opens: '9:00', closes: '17:00' } }
      - { when: { city: Bristol }, result: { opens: '10:00', closes: '18:00' } }
      - { when: { city: York }, result: { opens: '9:00', closes: '19:00' } }
      - { when: { city: Glasgow }, result: { opens: '10:00', closes: '17:00' } }
      - { when: { city: Cardiff }, result: { opens: '9:00', closes: '18:00' } }
      - { when: { city: Bath }, result: { opens: '10:00', closes: '19:00' } }
      - { when: { city: Oxford }, result: { opens: '9:00', closes: '17:00' } }
      - { when: { city: Dundee }, result: { opens: '10:00', closes: '18:00' } }
