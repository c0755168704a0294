import Block from '@material-ui/icons/Block';
import CheckCircle from '@material-ui/icons/CheckCircle';
import CloudOff from '@material-ui/icons/CloudOff';
import DeleteForever from '@material-ui/icons/DeleteForever';
import DeleteOutline from '@material-ui/icons/DeleteOutline';
import Done from '@material-ui/icons/Done';
import ErrorIcon from '@material-ui/icons/Error';
import HelpOutline from '@material-ui/icons/HelpOutline';
import Info from '@material-ui/icons/Info';
import LinkOff from '@material-ui/icons/LinkOff';
import Lock from '@material-ui/icons/Lock';
import NotificationsOff from '@material-ui/icons/NotificationsOff';
import PauseCircleOutline from '@material-ui/icons/PauseCircleOutline';
import Publish from '@material-ui/icons/Publish';
import RemoveCircleOutline from '@material-ui/icons/RemoveCircleOutline';
import Schedule from '@material-ui/icons/Schedule';
import Search from '@material-ui/icons/Search';
import Sync from '@material-ui/icons/Sync';
import Warning from '@material-ui/icons/Warning';

/** Each look has an icon of its own, so that colour never stands alone. */
export const looks = {
  ok: { tone: 'ok', Icon: CheckCircle },
  resolved: { tone: 'ok', Icon: Done },
  error: { tone: 'error', Icon: ErrorIcon },
  blocked: { tone: 'error', Icon: Block },
  destroys: { tone: 'error', Icon: DeleteForever },
  warning: { tone: 'warning', Icon: Warning },
  offline: { tone: 'warning', Icon: CloudOff },
  info: { tone: 'info', Icon: Info },
  changed: { tone: 'info', Icon: Publish },
  working: { tone: 'info', Icon: Sync },
  deleting: { tone: 'info', Icon: DeleteOutline },
  gone: { tone: 'neutral', Icon: DeleteOutline },
  paused: { tone: 'neutral', Icon: PauseCircleOutline },
  silenced: { tone: 'neutral', Icon: NotificationsOff },
  skipped: { tone: 'neutral', Icon: RemoveCircleOutline },
  waiting: { tone: 'neutral', Icon: Schedule },
  unknown: { tone: 'neutral', Icon: HelpOutline },
  search: { tone: 'neutral', Icon: Search },
  unlinked: { tone: 'neutral', Icon: LinkOff },
  locked: { tone: 'neutral', Icon: Lock },
} as const;

export type Look = keyof typeof looks;

export interface Status {
  look: Look;
  label: string;
}
