import { makeStyles } from '@material-ui/core/styles';
import TextField, { type TextFieldProps } from '@material-ui/core/TextField';

const useStyles = makeStyles(({ palette }) => ({
  field: {
    // The theme's own greys are too faint for small text.
    '& label:not(.Mui-focused)': { color: palette.textSubtle },
    '& input::placeholder': { color: palette.textSubtle, opacity: 1 },
    // For the browser's button that clears a search.
    '& input': { colorScheme: palette.type },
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
