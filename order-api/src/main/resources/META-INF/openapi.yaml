openapi: 3.1.0
info:
  title: Orderflow
  version: 0.1.0
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: |
    Takes orders and follows them through stock, payment and mail.

    Every route here needs a bearer key, and the admin key opens them all. Errors are RFC 9457 problem JSON.
    A JSON body may have 64 KiB. Unknown and repeated fields are refused, and text must be one line.
    So are unknown, repeated and empty query parameters, and a body other than {} where none is described.
tags:
  - {name: Orders}
  - {name: Products}
  - {name: Live events}
  - {name: Admin}
security:
  - shopKey: []
  - adminKey: []

paths:
  /orders:
    post:
      tags: [Orders]
      operationId: placeOrder
      summary: Place an order
      description: The server prices it from the catalog. Once it is answered with 202, it is on disk.
      parameters:
        - name: Idempotency-Key
          in: header
          description: The same key and order give the same order for as long as it is stored.
          schema: {type: string, minLength: 1, maxLength: 255}
        - name: Prefer
          in: header
          description: Holds the reply until the order has an outcome or needs its buyer, for at most that many seconds, up to 60.
          schema: {type: string, examples: [wait=5]}
        - {name: traceparent, in: header, description: The W3C trace that the order's spans join., schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/OrderRequest'}
            example: {userId: '123', email: ada@example.com, paymentMethod: pm_card_visa, items: [{sku: laptop, quantity: 1}]}
      responses:
        '202':
          description: The order as it stands, also for a repeat.
          headers:
            Location: {description: The order's path., schema: {type: string}}
          content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [Orders]
      operationId: listOrders
      security: [packerKey: [], shopKey: [], adminKey: []]
      summary: List or export orders, newest first
      description: >-
        With the admin key and an Accept of text/csv or application/x-ndjson, every matching order is streamed, and
        cursor and limit are refused. An order that cannot be read has the status damaged there.
        An export that fails midway ends without its closing chunk.
      parameters:
        - name: q
          in: query
          description: >-
            Whatever a buyer quotes. Unless it holds an order's id, an e-mail address or a user id, a page ends after
            2,000 orders have been read, even if it is empty. An export does not take it.
          schema: {type: string, maxLength: 300}
        - {name: userId, in: query, schema: {$ref: '#/components/schemas/UserId'}}
        - {name: email, in: query, description: Matches in any letter case., schema: {type: string, maxLength: 254}}
        - {name: status, in: query, schema: {$ref: '#/components/schemas/Status'}}
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page ends before limit if its orders pass 1 MiB. Go on until next is null.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Order'}}
                  damaged:
                    type: array
                    description: The orders of this page that cannot be read. Absent if there are none.
                    items:
                      type: object
                      required: [id, detail]
                      properties:
                        id: {type: string}
                        detail: {type: string}
                  next: {$ref: '#/components/schemas/Next'}
            text/csv: {schema: {type: string, description: 'A byte-order mark, a header and one row for each order.'}}
            application/x-ndjson: {schema: {type: string, description: One Order on each line.}}
        default: {$ref: '#/components/responses/Problem'}
  /orders/{id}:
    parameters: [$ref: '#/components/parameters/orderId']
    get:
      tags: [Orders]
      operationId: getOrder
      security: [packerKey: [], shopKey: [], adminKey: []]
      summary: Read an order
      parameters:
        - name: Prefer
          in: header
          description: For an order that waits for its buyer, has the provider asked now and holds the reply for the outcome.
          schema: {type: string, examples: [wait=10]}
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Orders]
      operationId: correctOrder
      summary: Correct an order's e-mail address, shipping address or shipment
      description: The status stays as it is. A request that changes nothing records nothing. An order takes 20 corrections.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                email: {type: string, format: idn-email, maxLength: 254}
                shippingAddress: {$ref: '#/components/schemas/Address', description: Until shipped. It replaces the whole address.}
                shipment: {$ref: '#/components/schemas/Shipment', description: Once shipped. A part that is left out stays as it is.}
                notify: {type: boolean, default: false, description: Sends the mail of the order's last change of status again.}
            example: {email: grace@example.com, notify: true}
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
  /orders/{id}/cancel:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Orders]
      operationId: cancelOrder
      summary: Cancel an order that has not been shipped
      description: Stock returns, and money is refunded or never taken. An order that came to nothing stays as it is.
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
  /orders/{id}/ship:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Orders]
      operationId: shipOrder
      security: [packerKey: [], shopKey: [], adminKey: []]
      summary: Mark a paid order as shipped
      description: A repeat with the same details, or with none, changes nothing.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                carrier: {type: string, minLength: 1, maxLength: 100}
                trackingNumber: {type: string, minLength: 1, maxLength: 100}
                force: {type: boolean, default: false, description: Ships although the payment is disputed or refunded. The packer key gets 403 for it.}
      responses:
        '200': {$ref: '#/components/responses/Order'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
  /orders/{id}/refunds:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Orders]
      operationId: refundOrder
      summary: Refund lines or an amount of a paid or shipped order
      parameters:
        - name: Idempotency-Key
          in: header
          required: true
          description: The same key and request give the same refund.
          schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RefundRequest'}}}
      responses:
        '202':
          description: The refund as it stands, also for a repeat.
          content: {application/json: {schema: {$ref: '#/components/schemas/Refund'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        default: {$ref: '#/components/responses/Problem'}
  /orders/{id}/refund-preview:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Orders]
      operationId: previewRefund
      summary: Check and price a refund without making it
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/RefundRequest'}}}
      responses:
        '200':
          description: What it would come to.
          content: {application/json: {schema: {type: object, required: [amount], properties: {amount: {$ref: '#/components/schemas/Amount'}}}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
  /to-pack:
    get:
      tags: [Orders]
      operationId: listOrdersToPack
      security: [packerKey: [], shopKey: [], adminKey: []]
      summary: List the paid orders, oldest first
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page, as in the list of orders.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Order'}}
                  next: {$ref: '#/components/schemas/Next'}
                  damaged: {type: array, items: {type: object, required: [id, detail], properties: {id: {type: string}, detail: {type: string}}}}
                  total: {type: integer, format: int64, description: How many orders all pages have.}
        default: {$ref: '#/components/responses/Problem'}
  /key:
    get:
      tags: [Admin]
      operationId: getKey
      security: [packerKey: [], shopKey: [], adminKey: []]
      summary: Tell which key was sent
      responses:
        '200':
          description: Its kind.
          content: {application/json: {schema: {type: object, required: [kind], properties: {kind: {type: string, enum: [packer, shop, admin]}}}}}
        default: {$ref: '#/components/responses/Problem'}
  /products:
    get:
      tags: [Products]
      operationId: listProducts
      security: [packerKey: [], shopKey: [], adminKey: []]
      summary: List products in the order of their SKUs
      description: 'With Accept: text/csv, all products as a file that can be imported again. That takes no parameter.'
      parameters:
        - {name: q, in: query, description: Words that the SKU or the name must have., schema: {type: string, maxLength: 300}}
        - {name: state, in: query, schema: {type: string, enum: [sold-out, inactive]}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Product'}}
                  next: {$ref: '#/components/schemas/Next'}
            text/csv: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      tags: [Products]
      operationId: importProducts
      summary: Import a catalog file, all rows or none
      description: UTF-8, with at most 200,000 rows and 32 MiB. Product exports of Shopify and WooCommerce load as they are. A refusal lists its faults under errors.
      security: [adminKey: []]
      parameters:
        - name: counts
          in: query
          description: >-
            keep leaves the counts of existing products alone, and replace writes the file's. Without it, the answer is
            409 if the file would raise a count that sales or shipments may have lowered since it was last written.
          schema: {type: string, enum: [keep, replace]}
        - {name: currency, in: query, description: For rows that name none., schema: {$ref: '#/components/schemas/Currency'}}
      requestBody:
        required: true
        content:
          text/csv:
            schema: {type: string}
            example: |
              sku,name,price,currency,onHand
              laptop,Laptop,1200.00,USD,5
      responses:
        '200':
          description: Every row was applied.
          content: {application/json: {schema: {$ref: '#/components/schemas/ImportResult'}}}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
  /products/{sku}:
    parameters: [$ref: '#/components/parameters/sku']
    get:
      tags: [Products]
      operationId: getProduct
      security: [packerKey: [], shopKey: [], adminKey: []]
      summary: Read a product
      responses:
        '200': {$ref: '#/components/responses/Product'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    put:
      tags: [Products]
      operationId: putProduct
      summary: Create or change a product
      security: [adminKey: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [name, price, currency]
              properties:
                name: {type: string, minLength: 1, maxLength: 200}
                price: {$ref: '#/components/schemas/GivenAmount'}
                currency: {$ref: '#/components/schemas/Currency'}
                onHand:
                  type: integer
                  format: int64
                  minimum: 0
                  maximum: 1000000000000
                  description: A count of the shelf. It cannot be less than the units that are reserved or wait to be packed.
                tracked: {type: boolean, description: With false it is never out of stock. Leave it out to keep it; a new product is tracked.}
                stock:
                  type: integer
                  format: int64
                  minimum: 0
                  maximum: 1000000000000
                  description: In place of onHand. Leave both out to keep the count. It cannot be less than reserved.
                active: {type: boolean, description: false stops new orders. Leave it out to keep it; a new product is active.}
            example: {name: Laptop, price: '1200.00', currency: USD, onHand: 5}
      responses:
        '200': {$ref: '#/components/responses/Product'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
  /products/{sku}/restock:
    parameters: [$ref: '#/components/parameters/sku']
    post:
      tags: [Products]
      operationId: restockProduct
      summary: Add units to the stock, or write them off
      security: [adminKey: []]
      parameters:
        - name: Idempotency-Key
          in: header
          description: A repeat under the same key adds nothing, for 30 days.
          schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [quantity]
              properties:
                quantity: {type: integer, format: int64, minimum: -1000000000000, maximum: 1000000000000, description: Not 0. A negative one writes off available units.}
      responses:
        '200': {$ref: '#/components/responses/Product'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        default: {$ref: '#/components/responses/Problem'}

  /orders/{id}/events:
    parameters: [$ref: '#/components/parameters/orderId']
    get:
      tags: [Live events]
      operationId: followOrder
      summary: Follow one order
      responses:
        '200':
          description: Each event's data is the Order, first as it is and then after each change.
          content: {text/event-stream: {schema: {type: string}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /users/{userId}/events:
    get:
      tags: [Live events]
      operationId: followUser
      summary: Follow one user's orders, while connected
      parameters:
        - {name: userId, in: path, required: true, schema: {$ref: '#/components/schemas/UserId'}}
      responses:
        '200':
          description: Each event's data has orderId, event and status. An event named gap says that some may be missing.
          content: {text/event-stream: {schema: {type: string}}}
        default: {$ref: '#/components/responses/Problem'}
  /events:
    get:
      tags: [Live events]
      operationId: followShop
      summary: Follow every order, from a checkpoint
      parameters:
        - name: Last-Event-ID
          in: header
          description: The id of the last event seen, or 0 for the oldest one kept. Without it the feed starts now.
          schema: {type: string}
      responses:
        '200':
          description: Each event's data has orderId, event, status and at. An event named gap says that some were trimmed.
          content: {text/event-stream: {schema: {type: string}}}
        default: {$ref: '#/components/responses/Problem'}

  /admin/audit:
    get:
      tags: [Admin]
      operationId: audit
      summary: Check that orders, stock and money agree
      description: It reads every order, so its time grows with the store.
      security: [adminKey: []]
      parameters:
        - {name: provider, in: query, description: Also compares with Stripe's own records., schema: {type: boolean, default: false}}
      responses:
        '200':
          description: The result, whether or not there are problems.
          content: {application/json: {schema: {$ref: '#/components/schemas/Audit'}}}
        default: {$ref: '#/components/responses/Problem'}
  /admin/repair:
    post:
      tags: [Admin]
      operationId: repair
      summary: Rebuild indexes and counts from the orders, and drive stuck orders on
      security: [adminKey: []]
      responses:
        '200':
          description: The repair has ended.
          content:
            application/json:
              schema:
                type: object
                required: [repairCount, repairs, problemCount, problems]
                properties:
                  repairCount: {type: integer, format: int64}
                  problemCount: {type: integer, format: int64}
                  repairs: {type: array, description: What was changed., items: {type: string}}
                  problems: {type: array, description: What is still wrong with orders and counts., items: {type: string}}
        default: {$ref: '#/components/responses/Problem'}
  /admin/purge:
    post:
      tags: [Admin]
      operationId: purge
      summary: Remove old finished orders for good
      description: Safe to interrupt and to repeat. Orders with unfinished work or a dead letter are kept.
      security: [adminKey: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [before]
              properties:
                before: {type: string, description: 'A date in UTC, or a time with its offset. Only orders that last changed before it go.'}
                statuses:
                  type: array
                  minItems: 1
                  maxItems: 5
                  items: {type: string, enum: [paid, shipped, out-of-stock, declined, cancelled]}
                  default: [shipped, out-of-stock, declined, cancelled]
                dryRun: {type: boolean, default: false, description: Only count.}
            example: {before: '2026-01-01', dryRun: true}
      responses:
        '200':
          description: The purge has ended.
          content: {application/json: {schema: {$ref: '#/components/schemas/PurgeResult'}}}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/erase:
    post:
      tags: [Admin]
      operationId: erase
      summary: Remove one buyer from the shop for good
      description: Safe to interrupt and to repeat. It is refused while one of the buyer's orders is unfinished.
      security: [adminKey: []]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Exactly one of the two fields.
              additionalProperties: false
              properties:
                email: {type: string, maxLength: 254, description: Matches in any letter case.}
                userId: {$ref: '#/components/schemas/UserId'}
            example: {email: ada@example.com}
      responses:
        '200':
          description: The erasure has ended. Check complete.
          content: {application/json: {schema: {$ref: '#/components/schemas/EraseResult'}}}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/ledger:
    get:
      tags: [Admin]
      operationId: listMovements
      summary: List or export the movements of money, oldest first
      description: >-
        With an Accept of text/csv, every row is streamed, and cursor and limit are refused. An order that cannot be
        read has the kind damaged there.
      security: [adminKey: []]
      parameters:
        - $ref: '#/components/parameters/from'
        - $ref: '#/components/parameters/to'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: Go on until next is null.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Movement'}}
                  damaged:
                    type: array
                    description: The orders whose rows cannot be read. Absent if there are none.
                    items: {type: object, required: [id, detail], properties: {id: {type: string}, detail: {type: string}}}
                  next: {type: [string, 'null']}
            text/csv: {schema: {type: string}}
        default: {$ref: '#/components/responses/Problem'}
  /admin/orders/{id}:
    parameters: [$ref: '#/components/parameters/orderId']
    get:
      tags: [Admin]
      operationId: getOrderTrail
      summary: Read an order with its entries, retries and dead letters
      security: [adminKey: []]
      responses:
        '200':
          description: Also for an order that is damaged.
          content: {application/json: {schema: {$ref: '#/components/schemas/OrderTrail'}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Admin]
      operationId: removeDamagedOrder
      summary: Remove what is left of a damaged order, for good
      security: [adminKey: []]
      responses:
        '204': {description: It is gone. No money was moved.}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/orders/{id}/resume:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Admin]
      operationId: resumeOrder
      summary: Start the work again whose dead letter was discarded
      security: [adminKey: []]
      responses:
        '200':
          description: What was done. The list is empty if there was nothing to do, as in a repeat.
          content: {application/json: {schema: {type: object, required: [done], properties: {done: {type: array, items: {type: string}}}}}}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/orders/{id}/mend:
    parameters: [$ref: '#/components/parameters/orderId']
    post:
      tags: [Admin]
      operationId: mendOrder
      summary: Set the stock's and the sandbox's record of an order by the order
      security: [adminKey: []]
      responses:
        '200':
          description: What was done. The list is empty if there was nothing to do, as in a repeat.
          content: {application/json: {schema: {type: object, required: [done], properties: {done: {type: array, items: {type: string}}}}}}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/attention:
    get:
      tags: [Admin]
      operationId: listAttention
      summary: List the disputes, failed refunds and refunds at the provider that nobody has dealt with
      security: [adminKey: []]
      parameters: [$ref: '#/components/parameters/limit']
      responses:
        '200':
          description: The oldest. There are no further pages.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/AttentionItem'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/attention/{id}:
    parameters: [$ref: '#/components/parameters/entryId']
    delete:
      tags: [Admin]
      operationId: removeAttention
      summary: Take an item off that list
      security: [adminKey: []]
      responses:
        '204': {description: It is off the list.}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/groups/{group}/retries:
    parameters: [$ref: '#/components/parameters/group']
    get:
      tags: [Admin]
      operationId: listRetries
      summary: List the entries of a group that wait for a retry
      security: [adminKey: []]
      parameters: [$ref: '#/components/parameters/limit']
      responses:
        '200':
          description: Those that are due first. There are no further pages.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Retry'}}
                  next: {$ref: '#/components/schemas/Next'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/shop:
    get:
      tags: [Admin]
      operationId: getShop
      summary: Read the shop's gateway and partitions
      security: [adminKey: []]
      responses:
        '200':
          description: The summary.
          content: {application/json: {schema: {$ref: '#/components/schemas/Shop'}}}
        default: {$ref: '#/components/responses/Problem'}
  /admin/streams:
    get:
      tags: [Admin]
      operationId: listStreams
      summary: List streams with their groups and consumers
      security: [adminKey: []]
      responses:
        '200':
          description: Every stream, summed over its partitions.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Stream'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/streams/{stream}/entries:
    get:
      tags: [Admin]
      operationId: listEntries
      summary: Page through a stream
      description: Any entry's id serves as the cursor, in either direction.
      security: [adminKey: []]
      parameters:
        - $ref: '#/components/parameters/stream'
        - {name: direction, in: query, schema: {type: string, enum: [backward, forward], default: backward}}
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/Entry'}}
                  next: {$ref: '#/components/schemas/Next'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/streams/{stream}/groups/{group}/pending:
    get:
      tags: [Admin]
      operationId: listPending
      summary: List the entries that a group's consumers hold
      security: [adminKey: []]
      parameters:
        - $ref: '#/components/parameters/stream'
        - $ref: '#/components/parameters/group'
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/PendingEntry'}}
                  next: {$ref: '#/components/schemas/Next'}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/streams/{stream}/groups/{group}/pending/{id}/claim:
    post:
      tags: [Admin]
      operationId: claimEntry
      summary: Hand a pending entry to another consumer of its group
      security: [adminKey: []]
      parameters:
        - $ref: '#/components/parameters/stream'
        - $ref: '#/components/parameters/group'
        - $ref: '#/components/parameters/entryId'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [consumer]
              properties:
                consumer: {type: string, minLength: 1, maxLength: 255}
      responses:
        '204': {description: The consumer now owns the entry.}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Unprocessable'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/groups/{group}:
    parameters: [$ref: '#/components/parameters/group']
    delete:
      tags: [Admin]
      operationId: retireGroup
      summary: Retire a consumer group for good
      security: [adminKey: []]
      responses:
        '204': {description: It is gone.}
        '404': {$ref: '#/components/responses/NotFound'}
        '409':
          description: It is a core group, or it has a live consumer.
          content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
        default: {$ref: '#/components/responses/Problem'}
  /admin/dead-letters:
    get:
      tags: [Admin]
      operationId: listDeadLetters
      summary: List dead letters, newest first
      security: [adminKey: []]
      parameters:
        - $ref: '#/components/parameters/cursor'
        - $ref: '#/components/parameters/limit'
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {$ref: '#/components/schemas/DeadLetter'}}
                  next: {$ref: '#/components/schemas/Next'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/dead-letters/{id}/replay:
    parameters: [$ref: '#/components/parameters/entryId']
    post:
      tags: [Admin]
      operationId: replayDeadLetter
      summary: Give a dead letter back to the group that failed
      security: [adminKey: []]
      responses:
        '204': {description: It is on its way. A repeat gets 404 and sends nothing.}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}
  /admin/dead-letters/{id}:
    parameters: [$ref: '#/components/parameters/entryId']
    delete:
      tags: [Admin]
      operationId: discardDeadLetter
      summary: Discard a dead letter
      security: [adminKey: []]
      responses:
        '204': {description: It is gone.}
        '404': {$ref: '#/components/responses/NotFound'}
        default: {$ref: '#/components/responses/Problem'}

components:
  securitySchemes:
    shopKey: {type: http, scheme: bearer, description: 'ORDERFLOW_SHOP_KEY, for the back end of a shop.'}
    packerKey: {type: http, scheme: bearer, description: 'ORDERFLOW_PACKER_KEY, to read orders and products and to ship.'}
    adminKey: {type: http, scheme: bearer, description: ORDERFLOW_ADMIN_KEY.}

  parameters:
    orderId: {name: id, in: path, required: true, schema: {type: string}}
    entryId: {name: id, in: path, required: true, description: The id that the list gives., schema: {type: string}}
    sku: {name: sku, in: path, required: true, schema: {$ref: '#/components/schemas/Sku'}}
    stream: {name: stream, in: path, required: true, schema: {type: string, examples: [orders, 'retries:payment-service']}}
    group: {name: group, in: path, required: true, schema: {type: string, examples: [inventory-service]}}
    from: {name: from, in: query, description: 'A date in UTC, or a time with its offset. It is included.', schema: {type: string, examples: ['2026-01-01']}}
    to: {name: to, in: query, description: 'Like from, but it is not included.', schema: {type: string, examples: ['2026-02-01']}}
    cursor: {name: cursor, in: query, description: The next of the page before., schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 50}}

  responses:
    Order:
      description: The order as it stands.
      content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}
    Product:
      description: The product as it stands.
      content: {application/json: {schema: {$ref: '#/components/schemas/Product'}}}
    NotFound:
      description: What the path names does not exist.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Conflict:
      description: The present price, stock or status does not allow it. Nothing changed.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Unprocessable:
      description: The request is well formed but cannot be met, as with an unknown SKU, an inactive product or a reused Idempotency-Key.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Problem:
      description: >-
        400 for bad input, 401 without a known key, 403 for a key that may not make the call, 408 for a body that is too
        slow, 413 for one that is too large, 415 for one of the wrong type. 500 for damaged data, which detail names.
        503 while Redis is away or the shop is overloaded; a write may then have
        been stored all the same.
      headers:
        Retry-After: {description: 'With 503, the seconds to wait.', schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}

  schemas:
    Amount: {type: string, description: A decimal in the currency's own unit., examples: ['19.99', '2000']}
    GivenAmount:
      type: [string, number]
      description: A decimal with no more decimals than its currency has, and within what one card payment can be (999,999,999,999 of the smallest unit in most currencies).
    Currency: {type: string, description: An ISO 4217 code., examples: [USD]}
    Sku: {type: string, minLength: 1, maxLength: 64, description: 'Letters, digits, spaces and . _ - + / #, beginning with a letter or digit.'}
    UserId: {type: string, minLength: 1, maxLength: 128}
    Next: {type: [string, 'null'], description: 'The cursor of the following page, or null after the last.'}
    Status: {type: string, enum: [pending, reserved, awaiting-payment, paid, shipped, out-of-stock, declined, expired, cancelled]}
    Address:
      type: object
      description: The shop's own fields, kept in their order. Empty ones are dropped.
      maxProperties: 16
      additionalProperties: {type: string, maxLength: 200}
    Shipment:
      type: object
      additionalProperties: false
      properties:
        carrier: {type: string, minLength: 1, maxLength: 100}
        trackingNumber: {type: string, minLength: 1, maxLength: 100}
    Locale: {type: string, maxLength: 35, description: The language tag for the buyer's mails., examples: [de-DE]}
    Tax:
      type: object
      additionalProperties: false
      required: [label, amount, included]
      properties:
        label: {type: string, minLength: 1, maxLength: 100}
        amount: {$ref: '#/components/schemas/GivenAmount', description: Not negative. An order gives it as a string.}
        included: {type: boolean, description: 'Whether the prices hold it already. If not, it adds to the total.'}
    OrderRequest:
      type: object
      additionalProperties: false
      required: [userId, email, items]
      properties:
        userId: {$ref: '#/components/schemas/UserId'}
        email: {type: string, format: idn-email, maxLength: 254}
        paymentMethod: {type: string, maxLength: 255, description: The provider's token for a card. A card number is refused. Required without returnUrl.}
        returnUrl: {type: string, format: uri, maxLength: 2048, description: The shop's http or https page that the buyer returns to. With it the order may wait for the buyer.}
        customer: {type: string, maxLength: 255, description: The Stripe customer that a saved card belongs to.}
        items:
          type: array
          minItems: 1
          maxItems: 100
          items: {$ref: '#/components/schemas/Line'}
        adjustments:
          type: array
          maxItems: 20
          description: Shipping, tax or, if negative, discounts.
          items:
            type: object
            additionalProperties: false
            required: [label, amount]
            properties:
              label: {type: string, minLength: 1, maxLength: 100}
              amount: {$ref: '#/components/schemas/GivenAmount'}
        taxes: {type: array, maxItems: 20, items: {$ref: '#/components/schemas/Tax'}}
        locale: {$ref: '#/components/schemas/Locale'}
        total: {$ref: '#/components/schemas/GivenAmount', description: What the buyer saw. The answer is 409 if it differs.}
        shippingAddress: {$ref: '#/components/schemas/Address'}
        metadata: {type: object, additionalProperties: true, description: 'Any JSON object of up to 8,192 bytes.'}
    Order:
      type: object
      required: [id, status, userId, email, items, adjustments, total, currency, payment, mails, placedAt, history]
      properties:
        id: {type: string}
        status: {$ref: '#/components/schemas/Status'}
        userId: {type: string, description: Empty once the buyer has been erased.}
        email: {type: string, description: Empty once the buyer has been erased.}
        items:
          type: array
          items:
            type: object
            required: [sku, name, quantity, price]
            properties:
              sku: {$ref: '#/components/schemas/Sku'}
              name: {type: string}
              quantity: {type: integer}
              price: {$ref: '#/components/schemas/Amount', description: Of one unit.}
        adjustments:
          type: array
          items:
            type: object
            required: [label, amount]
            properties:
              label: {type: string}
              amount: {$ref: '#/components/schemas/Amount'}
        taxes: {type: array, items: {$ref: '#/components/schemas/Tax'}}
        locale: {$ref: '#/components/schemas/Locale'}
        total: {$ref: '#/components/schemas/Amount'}
        currency: {$ref: '#/components/schemas/Currency'}
        payment:
          type: object
          required: [status]
          properties:
            status: {type: string, enum: [none, processing, awaiting-buyer, captured, declined, partially-refunded, refunded]}
            gateway: {type: string, enum: [sandbox, stripe, none], description: none for a total of zero.}
            reference: {type: string, description: The provider's id for the payment.}
            reason: {type: string, description: Why it was declined.}
            actionUrl: {type: string, format: uri, description: Where to send the buyer. It can hold a secret.}
            expiresAt: {type: string, format: date-time, description: Until when the buyer can pay.}
            refunded: {$ref: '#/components/schemas/Amount', description: What has gone back to the buyer.}
            refundPending: {type: string, description: Why a refund is still pending.}
            refundFailure: {type: string, description: 'Which refunds failed and why, until others have returned the whole charge.'}
            dispute:
              type: object
              required: [status, reason, amount]
              properties:
                status: {type: string, examples: [needs_response, won, lost]}
                reason: {type: string, examples: [fraudulent]}
                amount: {$ref: '#/components/schemas/Amount'}
        shippingAddress: {$ref: '#/components/schemas/Address'}
        shipment: {$ref: '#/components/schemas/Shipment'}
        refunds: {type: array, items: {$ref: '#/components/schemas/Refund'}}
        toPack: {type: array, description: 'Of a paid order, its items less those refunded.', items: {$ref: '#/components/schemas/Line'}}
        metadata: {type: object, additionalProperties: true}
        mails:
          type: object
          description: For each kind of mail, sent or why its recipient was refused.
          additionalProperties: {type: string}
        placedAt: {type: string, format: date-time}
        history:
          type: array
          items:
            type: object
            required: [event, status, at]
            properties:
              event: {type: string, enum: [placed, reserved, out-of-stock, awaiting-payment, paid, declined, expired, shipped, cancelled, refunded, refund-requested, refund-succeeded, corrected]}
              status: {$ref: '#/components/schemas/Status'}
              at: {type: string, format: date-time}
              detail: {type: string}
    Line:
      type: object
      additionalProperties: false
      required: [sku, quantity]
      properties:
        sku: {$ref: '#/components/schemas/Sku'}
        quantity: {type: integer, minimum: 1, maximum: 1000000}
    RefundRequest:
      type: object
      additionalProperties: false
      properties:
        items: {type: array, minItems: 1, maxItems: 100, items: {$ref: '#/components/schemas/Line'}}
        amount: {$ref: '#/components/schemas/GivenAmount', description: 'Without it, what the buyer paid for the items.'}
        restock: {type: boolean, default: false}
        reason: {type: string, minLength: 1, maxLength: 200}
    Refund:
      type: object
      required: [id, amount, items, restock, status]
      properties:
        id: {type: string}
        amount: {$ref: '#/components/schemas/Amount'}
        items: {type: array, items: {$ref: '#/components/schemas/Line'}}
        restock: {type: boolean}
        status: {type: string, enum: [pending, succeeded, failed]}
        reason: {type: string}
        failure: {type: string, description: Why it failed. Its amount can be refunded anew.}
    Product:
      type: object
      required: [sku, name, price, currency, active, tracked, onHand, stock, reserved, available, sold]
      properties:
        sku: {$ref: '#/components/schemas/Sku'}
        name: {type: string}
        price: {$ref: '#/components/schemas/Amount'}
        currency: {$ref: '#/components/schemas/Currency'}
        active: {type: boolean, description: Whether new orders may name it.}
        tracked: {type: boolean, description: 'If false, it is never out of stock, and onHand, stock and available mean nothing.'}
        onHand: {type: integer, format: int64, description: stock plus the units that are paid for and still to be packed.}
        stock: {type: integer, format: int64, description: 'Unsold units, held ones included.'}
        reserved: {type: integer, format: int64, description: Held for orders that await payment.}
        available: {type: integer, format: int64, description: stock less reserved.}
        sold: {type: integer, format: int64}
    ImportResult:
      type: object
      required: [imported, skipped, ignoredColumns]
      properties:
        imported: {type: integer}
        skipped:
          type: array
          description: How many rows were no products, for each reason.
          items: {type: object, required: [reason, rows], properties: {reason: {type: string}, rows: {type: integer}}}
        ignoredColumns: {type: array, items: {type: string}}
    Audit:
      type: object
      required: [ok, settled, orders, problemCount, problems, findings]
      properties:
        ok: {type: boolean, description: Whether problems is empty.}
        settled: {type: boolean, description: 'Whether no work was moving, or about to be driven on.'}
        orders: {type: integer, format: int64, description: How many were checked.}
        problemCount: {type: integer, format: int64, description: 'How many problems there are, listed or not.'}
        problems: {type: array, maxItems: 101, items: {type: string}}
        findings: {type: array, maxItems: 100, description: The listed problems with their remedies., items: {$ref: '#/components/schemas/Finding'}}
    Finding:
      type: object
      required: [problem, remedy]
      properties:
        problem: {type: string}
        remedy:
          type: string
          enum: [repair, cancel-order, resume-order, mend-order, remove-order, enter-product, replay-or-discard, retire-group, settle-at-provider, restore-backup, audit-again]
        orderId: {type: string}
        sku: {type: string}
        group: {type: string}
    AttentionItem:
      type: object
      required: [id, orderId, kind, at]
      properties:
        id: {type: string}
        orderId: {type: string}
        kind: {type: string, enum: [disputed, refund-failed, refunded-at-provider]}
        at: {type: string, format: date-time}
    OrderTrail:
      type: object
      required: [partition, setAside, entries, retries, deadLetters]
      properties:
        order: {$ref: '#/components/schemas/Order', description: Absent if it cannot be read.}
        damage: {type: string, description: Why it cannot be trusted.}
        stored: {type: object, description: The hash of an order that cannot be read., additionalProperties: {type: string}}
        refundable: {$ref: '#/components/schemas/Amount', description: What refunds have left of its total.}
        partition: {type: string, description: The hash tag of its keys.}
        setAside: {type: array, description: The work that it waits for although its dead letter was discarded., items: {type: string}}
        entries:
          type: array
          items:
            type: object
            properties:
              stream: {type: string}
              entry: {$ref: '#/components/schemas/Entry'}
              groups:
                type: array
                items:
                  type: object
                  properties:
                    group: {type: string}
                    state: {type: string, enum: [unread, pending, acknowledged]}
                    consumer: {type: [string, 'null']}
                    idleSeconds: {type: [number, 'null']}
                    deliveries: {type: [integer, 'null']}
        retries: {type: array, items: {$ref: '#/components/schemas/Retry'}}
        deadLetters: {type: array, items: {$ref: '#/components/schemas/DeadLetter'}}
    Retry:
      type: object
      properties:
        key: {type: string, description: The sorted set that holds it.}
        group: {type: string}
        stream: {type: string}
        entryId: {type: string}
        attempts: {type: integer}
        lastError: {type: [string, 'null'], description: Null if its handler asked for the wait.}
        dueInSeconds: {type: number}
        payload: {type: object, additionalProperties: {type: string}}
    PurgeResult:
      type: object
      required: [removed, kept, dryRun]
      properties:
        removed: {type: integer, format: int64}
        kept: {type: integer, format: int64, description: 'Placed before the date, but changed since or not finished.'}
        dryRun: {type: boolean}
    EraseResult:
      type: object
      required: [erased, complete, remaining]
      properties:
        erased: {type: integer, format: int64, description: How many orders this call erased.}
        complete: {type: boolean}
        remaining: {type: array, items: {type: string}, description: 'Where the buyer may still be named, and why.'}
    Movement:
      type: object
      description: items, adjustments and taxAdded add up to amount.
      required: [at, orderId, kind, amount, currency, items, adjustments, taxAdded, tax, taxes]
      properties:
        at: {type: string, format: date-time}
        orderId: {type: string}
        kind: {type: string, enum: [charge, refund, refund-reversal, dispute, dispute-reversal]}
        amount: {$ref: '#/components/schemas/Amount', description: Negative where money leaves the shop.}
        currency: {type: string}
        reference: {type: string, description: The provider's id for it.}
        items: {$ref: '#/components/schemas/Amount'}
        adjustments: {$ref: '#/components/schemas/Amount'}
        taxAdded: {$ref: '#/components/schemas/Amount', description: The taxes that are not included in the prices.}
        tax: {$ref: '#/components/schemas/Amount', description: 'All taxes, included or not.'}
        taxes:
          type: array
          items:
            type: object
            required: [label, amount, included]
            properties:
              label: {type: string}
              amount: {$ref: '#/components/schemas/Amount'}
              included: {type: boolean}
    Shop:
      type: object
      required: [gateway, partitions, deadLetters]
      properties:
        gateway: {type: [string, 'null'], description: That of the payment worker that started last.}
        partitions: {type: integer}
        deadLetters: {type: integer, format: int64}
    Stream:
      type: object
      properties:
        stream: {type: string}
        length: {type: integer, format: int64}
        added: {type: integer, format: int64, description: How many entries it has ever had.}
        losses: {type: integer, format: int64, description: How often entries were found to have been removed by hand.}
        groups: {type: array, items: {$ref: '#/components/schemas/Group'}}
    Group:
      type: object
      properties:
        group: {type: string}
        backlog: {type: integer, format: int64, description: 'unread, pending and retrying together.'}
        unread: {type: integer, format: int64}
        pending: {type: integer, format: int64}
        retrying: {type: integer, format: int64}
        finished: {type: integer, format: int64}
        oldestUnfinishedSeconds: {type: number}
        consumers: {type: array, items: {$ref: '#/components/schemas/Consumer'}}
    Consumer:
      type: object
      properties:
        name: {type: string}
        pending: {type: integer, format: int64}
        idleSeconds: {type: number}
        alive: {type: boolean}
    Entry:
      type: object
      properties:
        id: {type: string, description: The entry's id and its partition.}
        key: {type: string, description: The stream's key in Redis.}
        entryId: {type: string}
        at: {type: string, format: date-time}
        fields: {type: object, additionalProperties: {type: string}}
    PendingEntry:
      type: object
      properties:
        entry: {$ref: '#/components/schemas/Entry'}
        consumer: {type: string}
        idleSeconds: {type: number}
        deliveries: {type: integer, format: int64}
    DeadLetter:
      type: object
      properties:
        id: {type: string}
        at: {type: string, format: date-time}
        group: {type: string}
        stream: {type: string}
        entryId: {type: string}
        attempts: {type: integer}
        cause: {type: string}
        payload: {type: object, additionalProperties: {type: string}}
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: Names the field at fault and the fix.}
        errors:
          type: array
          description: The faults of a catalog file.
          maxItems: 100
          items:
            type: object
            required: [line, detail]
            properties:
              line: {type: integer}
              column: {type: string}
              detail: {type: string}
