name: Mail
owner: Workplace team
summary: Searches the team's inbox and sends email.
tools:
  - name: search_mail
    kind: knowledge
    description: Searches the mail inbox for messages from clients, suppliers and courts.
    phrase: Searching the inbox
    folder: inbox
  - name: send_email
    kind: canned
    description: Sends an email from the team's address.
    phrase: Sending an email to {to}
    effect: external
    input:
      type: object
      properties:
        to: { type: string, description: The recipient's email address }
        subject: { type: string }
        body: { type: string }
      required: [to, subject, body]
    replies:
      - when: { to: old-office@marram.example }
        error: The message bounced, because this mailbox is closed. Its automatic reply names orders@marram.example.
      - result: { status: sent, reference: OUT-7731 }
