/** @public */
export interface ClusterRequest {
  method?: string;
  /** Starts with a slash, and includes the query. */
  path: string;
  headers?: Record<string, string>;
  body?: string;
  /** Asks for an uncompressed answer, since compression holds back the events of a watch. */
  stream?: boolean;
  /** For everything from fetching credentials to the last byte. 30 seconds by default. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** @public */
export interface ClusterResponse {
  status: number;
  headers: Readonly<Record<string, string | string[] | undefined>>;
  /** Decompressed. Read it to its end, or leave the loop, to free the socket. */
  body: AsyncIterable<Uint8Array>;
}

/** @public */
export interface ClusterConnection {
  /** Resolves for any status. Without an answer it rejects with a `ClusterRequestError`. */
  request(request: ClusterRequest): Promise<ClusterResponse>;
  /** Ends the requests under way and refuses further ones. */
  close(): void;
}
