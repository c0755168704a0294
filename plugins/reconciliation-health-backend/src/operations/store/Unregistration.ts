/** What `finalize` was confirmed to remove from the catalog. */
export interface Unregistration {
  entityRef: string;
  /** An entity that has been registered anew is another one. */
  uid: string;
  /** Set where the entity's location goes too. */
  locationId?: string;
  /** Set where a location or a provider stays, and lists the entity again. */
  returnsFrom?: string;
}
