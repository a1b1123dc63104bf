# The policies that an architecture description answers. A project adds its own in a file of the same shape.
#
# level: what silence costs. critical blocks, soft warns, information does neither. A violation always blocks.
# domain: left out, the policy holds in every domain.
# words: they only point at lines, and never satisfy a policy. A space also matches a hyphen, and * any ending.
policies:
  - id: UP-001
    level: critical
    title: Every request from outside crosses an authentication boundary
    consequence: Anyone who finds the open route can read or change data without saying who they are.
    mitigation: Name the component that checks identity, and send every client's calls through it.
    words: [auth, authn, authenticat*, oauth*, oidc, jwt, sso, mtls, api key*, sign in]
  - id: UP-002
    level: critical
    title: Secrets are kept outside the source code
    consequence: Each copy of the repository, and all of its history, gives access to production.
    mitigation: Name the store that holds keys and passwords, and say how a service gets them at run time.
    words: [secret*, vault, kms, credential*, environment variable*, env var*]
  - id: UP-003
    level: critical
    title: Each change to data can be rolled back
    consequence: A write that fails half-way leaves records that someone has to mend by hand.
    mitigation: For each kind of write, name the transaction or the compensating step that undoes it.
    words: [rollback*, roll back, rolls back, rolled back, compensat*, saga*, undo*, revers*]
  - id: UP-004
    level: soft
    title: Calls to other systems have timeouts and retries
    consequence: One slow dependency holds its callers' threads until they stop answering too.
    mitigation: Give each outgoing call a time limit, a number of attempts and a pause between them.
    words: [timeout*, time out, times out, retry*, retries, retried, backoff, back off, deadline*]
  - id: UP-005
    level: soft
    title: Services write logs or traces
    consequence: During an incident nobody can tell where a request went or why it failed.
    mitigation: Say what each service records about a request, and where that is collected.
    words: [logging, logs, log line*, structured log*, tracing, traces, opentelemetry, observab*, metrics]
  - id: UP-006
    level: soft
    title: Scaling, and how instances coordinate, is described
    consequence: A second instance does the same work twice, or overwrites the first one's state.
    mitigation: Say which services can run as several instances, and what locks or elects among them.
    words: [scale, scales, scaling, scalab*, autoscal*, stateless, replica*, shard*, leader election, distributed lock*]
  - id: UP-007
    level: soft
    title: Stored data is backed up and can be restored
    consequence: One lost disk or one wrong delete destroys the data for good.
    mitigation: For each store, give the backup schedule and say how a restore is rehearsed.
    words: [backup*, back up, backed up, restor*, point in time, disaster recovery, rpo, rto]
  - id: UP-008
    level: soft
    title: Entry points have a rate limit or a circuit breaker
    consequence: One busy or broken caller takes the service away from all the others.
    mitigation: Give the limit for each caller, or the point at which the breaker opens.
    words: [rate limit*, throttl*, circuit breaker*, bulkhead*, load shed*, quota*]
  - id: UP-009
    level: information
    title: Services share one error contract
    consequence: Each client needs its own code for each service's failures.
    mitigation: Define one shape for errors, and name the services that return it.
    words: [error contract*, error envelope*, error format*, error code*, error handling, error response*,
            problem details]
  - id: UP-010
    level: information
    title: Each new dependency has an ADR
    consequence: Later, nobody knows why it was chosen or what could replace it.
    mitigation: Record each new library or outside service in an ADR, or say that there is none.
    words: [new dependenc*, external dependenc*, third party, new librar*, decision record*]

  - id: FIN-001
    domain: financial
    level: critical
    title: Money is held as exact decimals
    consequence: Binary fractions round, so totals drift away from the sum of their entries.
    mitigation: Use a decimal type or whole minor units, and state the precision and the rounding.
    words: [decimal*, bigdecimal, minor unit*, cents, float, floats, floating point, doubles, fixed point, rounding]
  - id: FIN-002
    domain: financial
    level: critical
    title: The ledger is kept by double entry
    consequence: Money can appear or vanish with no entry that shows it.
    mitigation: Name the constraint that makes the debits of each posting equal its credits.
    words: [double entry, debit*, journal entr*, trial balance]
  - id: FIN-003
    domain: financial
    level: critical
    title: Stores are encrypted at rest, and their keys are rotated
    consequence: A stolen disk or backup shows every account, and a leaked key works for ever.
    mitigation: Encrypt each store, and say who holds its keys and how often they change.
    words: [at rest, encrypt*, key rotation, rotat* key*, aes]
  - id: FIN-004
    domain: financial
    level: critical
    title: The audit log is append-only and shows tampering
    consequence: Whoever alters a balance can also erase the trace of it.
    mitigation: Take away the right to change or delete audit entries, and chain or sign them.
    words: [audit*, append only, tamper*, hash chain*, write once]
  - id: FIN-005
    domain: financial
    level: critical
    title: Sensitive operations need a second approval
    consequence: One mistaken or stolen account can move money alone.
    mitigation: List the operations that a second person has to approve, with their thresholds.
    words: [second approv*, dual approv*, dual control, four eyes, maker checker, two person, approver*]
  - id: FIN-006
    domain: financial
    level: critical
    title: Account identifiers are redacted in logs
    consequence: Everyone and every tool that reads the logs gets customers' account numbers.
    mitigation: Name the fields that are masked, and the place where that happens before a line is written.
    words: [redact*, mask*, scrub*]
  - id: FIN-007
    domain: financial
    level: soft
    title: Clocks are synchronised
    consequence: Entries from different machines land in the wrong order, or on the wrong side of a cut-off.
    mitigation: Name the time source, and the drift that is tolerated.
    words: [ntp, chrony, clock*, time source*, time sync*]

  - id: ECOM-001
    domain: e-commerce
    level: critical
    title: Placing an order is idempotent
    consequence: A second click or a retry charges and ships twice.
    mitigation: Give each order request a key, and say where and for how long keys are kept.
    words: [idempoten*, dedup*, duplicate order*, exactly once]
  - id: ECOM-002
    domain: e-commerce
    level: critical
    title: Inventory has a stated consistency model
    consequence: Two buyers are sold the last unit.
    mitigation: Say how stock is reserved, and how far a replica's count may lag.
    words: [oversell*, oversold, stock reservation*, reserv* stock, stock level*, eventual* consisten*,
            strong* consisten*, consistency model, optimistic lock*, pessimistic lock*]
  - id: ECOM-003
    domain: e-commerce
    level: critical
    title: Personal data has a region and a retention period
    consequence: Customers' data is kept in places, or for times, that the law does not allow.
    mitigation: For each store of personal data, give its region and the time after which it is erased.
    words: [pii, personal data, personal information, gdpr, ccpa, retention, residency]
  - id: ECOM-004
    domain: e-commerce
    level: critical
    title: Card data stays inside the PCI scope
    consequence: Card numbers reach systems that are neither hardened nor audited for them.
    mitigation: List the components in the scope, and let all others see only tokens.
    words: [pci, card data, card number*, cardholder*, credit card*, tokenis*, tokeniz*]
  - id: ECOM-005
    domain: e-commerce
    level: soft
    title: A cart survives login
    consequence: Shoppers lose what they chose at the moment when they meant to pay.
    mitigation: Say how a guest's cart is merged into the account's.
    words: [guest cart*, anonymous cart*, cart merg*, merg* cart*, cart persist*, persistent cart*]
  - id: ECOM-006
    domain: e-commerce
    level: soft
    title: The search index is rebuilt on a schedule
    consequence: Search shows old prices, and products that are gone.
    mitigation: Say when the catalogue is indexed again, and how stale a result may be.
    words: [reindex*, re index*, search index*, elasticsearch, opensearch]
  - id: ECOM-007
    domain: e-commerce
    level: soft
    title: Concurrent promotions have a defined outcome
    consequence: Discounts stack, or a single-use code is redeemed many times at once.
    mitigation: Give the order in which promotions apply, and make redeeming one atomic.
    words: [promotion*, promo, coupon*, discount*, voucher*]

  - id: HLTH-001
    domain: healthcare
    level: critical
    title: Health data is classified
    consequence: Stores that nobody marked as sensitive get none of the safeguards.
    mitigation: Give each store of health data a classification.
    words: [phi, ephi, hipaa, classif*, health data, health information]
  - id: HLTH-002
    domain: healthcare
    level: critical
    title: At least 95% of access to health data is logged
    consequence: After a breach, nobody can say whose records were read.
    mitigation: Log who read or changed which record, and state the share of access that this covers.
    least_coverage: 95
    words: [access log*, audit*]
  - id: HLTH-003
    domain: healthcare
    level: critical
    title: Health data is de-identified before any other use
    consequence: Patients can be recognised in analytics, exports and test data.
    mitigation: Name the method, and the step at which data passes through it.
    words: [de identif*, deidentif*, anonymi*, pseudonym*, safe harbor]
  - id: HLTH-004
    domain: healthcare
    level: critical
    title: Health data has rules for retention and deletion
    consequence: Records are destroyed while they are still required, or kept after they must be gone.
    mitigation: Give the period for each kind of record, and say how it is erased, also from backups.
    words: [retention, retain*, deletion, erasure, purg*]
  - id: HLTH-005
    domain: healthcare
    level: critical
    title: There is a procedure for emergency access
    consequence: In an emergency, staff are locked out of a record or borrow someone's login.
    mitigation: Say who can override access rules, for how long, and who reviews it afterwards.
    words: [break glass, break the glass, emergency]
  - id: HLTH-006
    domain: healthcare
    level: critical
    title: Each processor of health data has signed an agreement
    consequence: Patients' data goes to a company that has no duty to protect it.
    mitigation: List the outside services that get health data, each with its agreement.
    words: [baa, baas, business associate*, processing agreement*, subprocessor*, sub processor*]
  - id: HLTH-007
    domain: healthcare
    level: soft
    title: A patient's consent is recorded in a field
    consequence: Data is used for purposes that the patient refused.
    mitigation: Name the field that holds consent, and the components that read it.
    words: [consent*, opt in, opt out]
