import { makeStyles, useTheme } from '@material-ui/core/styles';
import TextField, { type TextFieldProps } from '@material-ui/core/TextField';
import { useLook } from './useLook';

/** Of a reason or a note, as the API has it. */
export const MAX_FREE_TEXT = 1000;

const useStyles = makeStyles(({ palette }) => ({
  // For the browser's date picker.
  field: { '& input': { colorScheme: palette.type } },
}));

/** A text field whose hint gives way to its problem. */
export function Field({
  hint,
  problem,
  ...props
}: TextFieldProps & { id: string; hint: string; problem?: string }) {
  const classes = useStyles();
  const { textSubtle } = useTheme().palette;
  const { color } = useLook('error');
  // The theme's own grey and red are too faint for small text.
  const style = { color: problem ? color : textSubtle };
  return (
    <TextField
      {...props}
      className={classes.field}
      variant="outlined"
      size="small"
      autoComplete="off"
      error={Boolean(problem)}
      InputLabelProps={{ style, shrink: true }}
      FormHelperTextProps={{ style }}
      helperText={problem ?? hint}
    />
  );
}
