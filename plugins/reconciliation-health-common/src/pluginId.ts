/** @public */
export const PLUGIN_ID = 'reconciliation-health';

/**
 * Signals on this channel only say that it is worth asking again. They carry nothing, because every user gets them.
 * @public
 */
export const CHANGE_SIGNAL_CHANNEL = `${PLUGIN_ID}:changed`;
