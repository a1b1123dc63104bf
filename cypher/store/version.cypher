// The store's format version. No row: plangraph has not used this database yet.
MATCH (store:Plangraph:Store {plan: '', key: 'store'})
WHERE store.version IS NOT NULL
RETURN store.version AS version
