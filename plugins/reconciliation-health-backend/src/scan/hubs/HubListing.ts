/** What a cluster's scan tells all the others. Every scanned cluster has one, though most deploy nowhere else. */
export interface HubListing {
  /** A digest of what it shares with each spoke. */
  spokes: [name: string, digest: string][];
  /** The kinds of root that it could not read. */
  unreadKinds: string[];
  /** `Kind/name` of each root whose destination is no scanned cluster by name, and so might be any. */
  unplaced: string[];
}

export interface SharedObjectRow {
  hub: string;
  spoke: string;
  object_key: string;
  digest: string;
  place: string;
  shared: string;
}

export interface HubListingRow {
  hub: string;
  digest: string;
  listing: string;
}
