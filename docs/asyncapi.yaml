asyncapi: 3.0.0
info:
  title: Orderflow's streams
  version: 0.1.0
  description: |
    Every stream that a shop writes, for a worker in any language. examples/python-worker is one.

    **Entries.** A message is a stream entry, and its payload is the entry's fields. Every value is text.
    Later releases may add types and fields: acknowledge and ignore those that you do not know.
    No entry has a buyer's name, address or user id. `GET /orders/{id}` gives the whole order.

    **Partitions.** Each stream exists once for each partition. `HGET orderflow:store tags` gives their hash tags,
    with spaces between them, and they never change. Read all of them. One order's entries are all in one partition.

    **Delivery.** An event can come more than once, even under a new entry id, and an order's events can come in any
    order. `type` and `orderId` identify an event, together with `id` where it has one.

    **Groups.** Create a consumer group of your own on each partition, and acknowledge every entry that you read.
    A stream is trimmed only as far as every group has finished. Never add, delete or trim entries.

servers:
  redis:
    host: localhost:6379
    protocol: redis
    description: The shop's Redis, as QUARKUS_REDIS_HOSTS names it.

channels:
  orders:
    address: 'stream:orders:{tag}'
    description: New orders, from order-api. inventory-service reads it.
    parameters:
      tag: {$ref: '#/components/parameters/tag'}
    messages:
      OrderPlaced: {$ref: '#/components/messages/OrderPlaced'}
  inventory-results:
    address: 'stream:inventory-results:{tag}'
    description: Whether the stock was held. payment-service and email-service read it.
    parameters:
      tag: {$ref: '#/components/parameters/tag'}
    messages:
      StockReserved: {$ref: '#/components/messages/StockReserved'}
      StockRefused: {$ref: '#/components/messages/StockRefused'}
  payment-results:
    address: 'stream:payment-results:{tag}'
    description: What became of the money. inventory-service and email-service read it.
    parameters:
      tag: {$ref: '#/components/parameters/tag'}
    messages:
      OrderPaid: {$ref: '#/components/messages/OrderPaid'}
      PaymentDeclined: {$ref: '#/components/messages/PaymentDeclined'}
      PaymentExpired: {$ref: '#/components/messages/PaymentExpired'}
      PaymentRefunded: {$ref: '#/components/messages/PaymentRefunded'}
      RefundSucceeded: {$ref: '#/components/messages/RefundSucceeded'}
  order-changes:
    address: 'stream:order-changes:{tag}'
    description: All other changes of an order. The three services read it.
    parameters:
      tag: {$ref: '#/components/parameters/tag'}
    messages:
      PaymentRequested: {$ref: '#/components/messages/PaymentRequested'}
      OrderShipped: {$ref: '#/components/messages/OrderShipped'}
      OrderCancelled: {$ref: '#/components/messages/OrderCancelled'}
      OrderCorrected: {$ref: '#/components/messages/OrderCorrected'}
      RefundRequested: {$ref: '#/components/messages/RefundRequested'}
  payment-hints:
    address: 'stream:payment-hints:{tag}'
    description: Tells payment-service to read a payment again. A hint proves nothing, and may be about another shop's payment.
    parameters:
      tag: {$ref: '#/components/parameters/tag'}
    messages:
      BuyerActed: {$ref: '#/components/messages/BuyerActed'}
      ChargeChanged: {$ref: '#/components/messages/ChargeChanged'}
      ChargesWanted: {$ref: '#/components/messages/ChargesWanted'}
  retries:
    address: 'stream:retries:{group}:{tag}'
    description: The retries and replays of one of the shop's groups, which no other group reads. A finished entry is trimmed at once.
    parameters:
      group: {description: 'The group, such as payment-service.'}
      tag: {$ref: '#/components/parameters/tag'}
    messages:
      Retry: {$ref: '#/components/messages/Retry'}
  dead-letters:
    address: 'dead-letters:{tag}'
    description: Entries that one of the shop's groups gave up on. They stay until an operator replays or discards them.
    parameters:
      tag: {$ref: '#/components/parameters/tag'}
    messages:
      DeadLetter: {$ref: '#/components/messages/DeadLetter'}

components:
  parameters:
    tag:
      description: A partition's hash tag, with its braces.
      examples: ['{0.17}']

  messages:
    OrderPlaced:
      summary: An order was accepted, and is pending.
      payload:
        type: object
        required: [type, orderId, items, total]
        properties:
          type: {const: OrderPlaced}
          orderId: {$ref: '#/components/schemas/orderId'}
          items: {$ref: '#/components/schemas/items'}
          total: {$ref: '#/components/schemas/money'}
          paymentMethod: {$ref: '#/components/schemas/paymentMethod'}
          customer: {$ref: '#/components/schemas/customer'}
          buyerPresent: {$ref: '#/components/schemas/buyerPresent'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    StockReserved:
      summary: All of the order's lines are held.
      payload:
        type: object
        required: [type, orderId, total]
        properties:
          type: {const: StockReserved}
          orderId: {$ref: '#/components/schemas/orderId'}
          total: {$ref: '#/components/schemas/money'}
          paymentMethod: {$ref: '#/components/schemas/paymentMethod'}
          customer: {$ref: '#/components/schemas/customer'}
          buyerPresent: {$ref: '#/components/schemas/buyerPresent'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    StockRefused:
      summary: A line is out of stock, and nothing is held.
      payload:
        type: object
        required: [type, orderId, reason]
        properties:
          type: {const: StockRefused}
          orderId: {$ref: '#/components/schemas/orderId'}
          reason: {$ref: '#/components/schemas/reason'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    OrderPaid:
      summary: The total was charged.
      payload:
        type: object
        required: [type, orderId, total, gateway]
        properties:
          type: {const: OrderPaid}
          orderId: {$ref: '#/components/schemas/orderId'}
          total: {$ref: '#/components/schemas/money'}
          gateway: {$ref: '#/components/schemas/gateway'}
          reference: {$ref: '#/components/schemas/reference'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    PaymentDeclined:
      summary: The payment was refused, and the stock will be released.
      payload:
        type: object
        required: [type, orderId, gateway, reason]
        properties:
          type: {const: PaymentDeclined}
          orderId: {$ref: '#/components/schemas/orderId'}
          gateway: {$ref: '#/components/schemas/gateway'}
          reason: {$ref: '#/components/schemas/reason'}
          reference: {$ref: '#/components/schemas/reference'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    PaymentExpired:
      summary: The buyer did not pay in time, and the stock will be released.
      payload:
        type: object
        required: [type, orderId]
        properties:
          type: {const: PaymentExpired}
          orderId: {$ref: '#/components/schemas/orderId'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    PaymentRefunded:
      summary: After a cancel, all that was left of the total was given back.
      payload:
        type: object
        required: [type, orderId, total, gateway]
        properties:
          type: {const: PaymentRefunded}
          orderId: {$ref: '#/components/schemas/orderId'}
          total: {$ref: '#/components/schemas/money'}
          gateway: {$ref: '#/components/schemas/gateway'}
          reference: {$ref: '#/components/schemas/reference'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    RefundSucceeded:
      summary: The money of one refund was given back.
      payload:
        type: object
        required: [type, orderId, id, amount]
        properties:
          type: {const: RefundSucceeded}
          orderId: {$ref: '#/components/schemas/orderId'}
          id: {$ref: '#/components/schemas/factId'}
          amount: {$ref: '#/components/schemas/money'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    PaymentRequested:
      summary: The order waits for its buyer, at a 3-D Secure challenge or on the provider's page.
      payload:
        type: object
        required: [type, orderId, gateway, expiresAt]
        properties:
          type: {const: PaymentRequested}
          orderId: {$ref: '#/components/schemas/orderId'}
          gateway: {$ref: '#/components/schemas/gateway'}
          expiresAt: {$ref: '#/components/schemas/expiresAt'}
          reference: {$ref: '#/components/schemas/reference'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    OrderShipped:
      summary: The order has left the shop.
      payload:
        type: object
        required: [type, orderId]
        properties:
          type: {const: OrderShipped}
          orderId: {$ref: '#/components/schemas/orderId'}
          carrier: {$ref: '#/components/schemas/carrier'}
          trackingNumber: {$ref: '#/components/schemas/trackingNumber'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    OrderCancelled:
      summary: The shop cancelled the order. If money was taken, PaymentRefunded follows.
      payload:
        type: object
        required: [type, orderId, items, total]
        properties:
          type: {const: OrderCancelled}
          orderId: {$ref: '#/components/schemas/orderId'}
          items: {$ref: '#/components/schemas/items'}
          total: {$ref: '#/components/schemas/money'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    OrderCorrected:
      summary: The shop changed the order's e-mail address, delivery address or shipment.
      payload:
        type: object
        required: [type, orderId, id, fields]
        properties:
          type: {const: OrderCorrected}
          orderId: {$ref: '#/components/schemas/orderId'}
          id: {$ref: '#/components/schemas/factId'}
          fields: {$ref: '#/components/schemas/fields'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    RefundRequested:
      summary: The shop asked for a refund of some items or some money.
      payload:
        type: object
        required: [type, orderId, id, amount, items, restock]
        properties:
          type: {const: RefundRequested}
          orderId: {$ref: '#/components/schemas/orderId'}
          id: {$ref: '#/components/schemas/factId'}
          amount: {$ref: '#/components/schemas/money'}
          items: {$ref: '#/components/schemas/items'}
          restock: {$ref: '#/components/schemas/restock'}
          traceparent: {$ref: '#/components/schemas/traceparent'}
    BuyerActed:
      summary: The buyer may have paid, or failed to.
      payload:
        type: object
        required: [type, orderId]
        properties:
          type: {const: BuyerActed}
          orderId: {$ref: '#/components/schemas/orderId'}
    ChargeChanged:
      summary: A charge may have been refunded or disputed at the provider.
      payload:
        type: object
        required: [type, reference]
        properties:
          type: {const: ChargeChanged}
          reference: {$ref: '#/components/schemas/reference'}
          orderId: {$ref: '#/components/schemas/orderId'}
    ChargesWanted:
      summary: An audit asks for a page of the provider's charges.
      payload:
        type: object
        required: [type, requestId]
        properties:
          type: {const: ChargesWanted}
          requestId: {$ref: '#/components/schemas/requestId'}
          after: {$ref: '#/components/schemas/reference'}
    Retry:
      summary: These fields, and then all fields of the original entry.
      payload:
        type: object
        required: [_stream, _id, _attempts]
        properties:
          _stream: {$ref: '#/components/schemas/stream'}
          _id: {$ref: '#/components/schemas/entryId'}
          _attempts: {$ref: '#/components/schemas/attempts'}
          _failingFor: {type: string, pattern: '^\d+$', description: For how many milliseconds it has been failing.}
          _replayed: {type: string, enum: ['0', '1'], description: 1 if an operator replayed it.}
          _lastError: {type: string, description: Why its last attempt failed. Empty if none has.}
    DeadLetter:
      summary: An entry, and why it was given up on.
      payload:
        type: object
        required: [group, stream, entryId, attempts, cause, payload]
        properties:
          group: {type: string, description: The group that gave up.}
          stream: {$ref: '#/components/schemas/stream'}
          entryId: {$ref: '#/components/schemas/entryId'}
          attempts: {$ref: '#/components/schemas/attempts'}
          cause: {type: string, description: 'What went wrong, for an operator to read.'}
          payload: {type: string, pattern: '^\[.*\]$', description: "The original's fields as a JSON list of name, value, name, value."}

  schemas:
    orderId: {type: string, pattern: '^[0-9a-hjkmnp-tv-z]{20}$', description: "The order's id."}
    factId: {type: string, pattern: '^\w+$', description: The id of the refund or correction within its order.}
    money: {type: string, pattern: '^\d+(\.\d+)? [A-Z]{3}$', description: An amount and its currency., examples: [12.50 EUR]}
    items:
      type: string
      pattern: '^([^,:]+:\d+(,[^,:]+:\d+)*)?$'
      description: SKUs and quantities. It is empty for a refund of money alone.
      examples: ['pen:2,ink:1']
    paymentMethod: {type: string, description: "The provider's token for the card. Absent if the buyer pays on the provider's page."}
    customer: {type: string, description: "The provider's id of the customer that the card is saved to."}
    buyerPresent: {type: string, const: '1', description: 'The order has a returnUrl, so it may wait for its buyer.'}
    gateway: {type: string, enum: [stripe, sandbox, none], description: Who took the payment. It is none for a total of 0.}
    reference: {type: string, description: "The provider's id of a payment."}
    reason: {type: string, description: An English sentence for the buyer.}
    expiresAt: {type: string, pattern: '^\d{4}-.*Z$', description: 'Until when the stock is held, in ISO 8601 and UTC.'}
    carrier: {type: string, description: As the shop gave it.}
    trackingNumber: {type: string, description: As the shop gave it.}
    fields: {type: string, pattern: '^\w+(,\w+)*$', description: The names of what changed., examples: ['email,shippingAddress']}
    restock: {type: string, enum: ['true', 'false'], description: Whether the items go back on sale.}
    requestId: {type: string, description: Tells the audit which answer is its own.}
    traceparent: {type: string, pattern: '^00-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}$', description: 'The W3C trace context, if the order is traced.'}
    stream: {type: string, description: "The name of the original's stream, such as orders."}
    entryId: {type: string, pattern: '^\d+-\d+$', description: "The original's entry id."}
    attempts: {type: string, pattern: '^\d+$', description: How often it has been tried.}
