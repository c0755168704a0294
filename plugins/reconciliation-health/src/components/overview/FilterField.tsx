import { makeStyles } from '@material-ui/core/styles';
import TextField, { type TextFieldProps } from '@material-ui/core/TextField';

const useStyles = makeStyles(({ palette }) => ({
  field: {
    // The theme's own greys are too faint for small text.
    '& label:not(.Mui-focused)': { color: palette.textSubtle },
    '& input::placeholder': { color: palette.textSubtle, opacity: 1 },
    // For the browser's button that clears a search.
    '& input': { colorScheme: palette.type },
    // The gap in the border is as wide as the label.
    '& legend': { fontSize: '0.75rem' },
    '& > div': { fontSize: '0.875rem', background: palette.background.paper },
  },
}));

/** The look that the filters share. */
export function FilterField(props: TextFieldProps & { id: string }) {
  return (
    <TextField
      {...props}
      className={useStyles().field}
      variant="outlined"
      size="small"
      InputLabelProps={{ ...props.InputLabelProps, shrink: true }}
    />
  );
}
