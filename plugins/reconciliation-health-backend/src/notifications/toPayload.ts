import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import { hash } from '../util/hash';
import type { Message } from './Message';

/** The notifications plugin keeps a title in a column of 255 characters. */
const MAX_TITLE_LENGTH = 200;
const MAX_DESCRIPTION_LENGTH = 1500;
/** Backstage shows `normal` with a green tick, and its processors filter by these. */
const severities = {
  critical: 'critical',
  warning: 'high',
  success: 'normal',
  info: 'low',
} as const;

export function toPayload(
  message: Message,
): NotificationSendOptions['payload'] {
  return {
    title: toPlainText(message.title, MAX_TITLE_LENGTH),
    description: toPlainText(message.description, MAX_DESCRIPTION_LENGTH),
    link: message.link,
    topic: message.topic,
    severity: severities[message.severity],
    // If a send succeeded without our learning of it, the next try replaces that notification.
    scope: hash(message.id),
    ...(message.incidentId && { metadata: { incidentId: message.incidentId } }),
  };
}

/** Processors pass the text on to mail and chat, which would take HTML, Markdown links and mentions from it. */
function toPlainText(text: string, maxLength: number): string {
  const plain = Array.from(
    text
      .replaceAll('`', '')
      .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
      .replaceAll('<', '‹')
      .replaceAll('>', '›')
      .replace(/\](?=[([])/g, '] ')
      .trim(),
  );
  return plain.length > maxLength
    ? `${plain.slice(0, maxLength - 1).join('')}…`
    : plain.join('');
}
