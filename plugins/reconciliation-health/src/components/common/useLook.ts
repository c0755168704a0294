import { alpha, darken, lighten, useTheme } from '@material-ui/core/styles';
import { type Look, looks } from './Status';

/** The theme's status colours are made for dots. These are shifted until they can be read as text on their tint, in a hovered row too. */
export function useLook(look: Look) {
  const { status, type } = useTheme().palette;
  const { tone, Icon } = looks[look];
  const base = {
    ok: status.ok,
    error: status.error,
    warning: status.warning,
    info: status.running,
    neutral: status.aborted,
  }[tone];
  const isBright = tone === 'ok' || tone === 'warning';
  return {
    Icon,
    color:
      type === 'dark'
        ? lighten(base, isBright ? 0.5 : 0.66)
        : darken(base, isBright ? 0.45 : 0.2),
    tint: alpha(base, type === 'dark' ? 0.12 : 0.1),
  };
}
