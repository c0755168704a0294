import Button, { type ButtonProps } from '@material-ui/core/Button';
import { makeStyles } from '@material-ui/core/styles';
import { forwardRef } from 'react';

const useStyles = makeStyles(theme => ({
  root: {
    flex: 'none',
    textTransform: 'none',
    '&:focus-visible': {
      outline: `2px solid ${theme.palette.primary.main}`,
      outlineOffset: 2,
    },
  },
}));

export const SmallButton = forwardRef<HTMLButtonElement, ButtonProps>(
  function SmallButtonWithRef(props, ref) {
    return (
      <Button
        ref={ref}
        size="small"
        variant="outlined"
        disableElevation
        disableFocusRipple
        classes={useStyles()}
        {...props}
      />
    );
  },
);
