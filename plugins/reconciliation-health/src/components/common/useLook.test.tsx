import { themes, UnifiedThemeProvider } from '@backstage/theme';
import {
  decomposeColor,
  getContrastRatio,
  useTheme,
} from '@material-ui/core/styles';
import { renderHook } from '@testing-library/react';
import { looks } from './Status';
import { useLook } from './useLook';
import { insetColor } from './useTextStyles';

function painted(below, above) {
  const [red, green, blue, opacity] = decomposeColor(above).values;
  const { values } = decomposeColor(below);
  return `rgb(${[red, green, blue].map(
    (value, at) => value * opacity + values[at] * (1 - opacity),
  )})`;
}

const oneOfEachTone = Object.values(
  Object.fromEntries(
    Object.entries(looks).map(([look, { tone }]) => [tone, look]),
  ),
);

describe.each(['light', 'dark'])('in the %s theme', name => {
  it.each(oneOfEachTone)(
    'a label for %s can be read on a hovered row',
    look => {
      const { theme, color, tint } = renderHook(
        () => ({ theme: useTheme(), ...useLook(look) }),
        {
          wrapper: ({ children }) => (
            <UnifiedThemeProvider theme={themes[name]}>
              {children}
            </UnifiedThemeProvider>
          ),
        },
      ).result.current;
      const row = painted(theme.palette.background.paper, insetColor(theme));
      expect(getContrastRatio(color, painted(row, tint))).toBeGreaterThan(4.5);
    },
  );
});
