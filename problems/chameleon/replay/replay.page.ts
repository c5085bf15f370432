import { offerReplay } from '../../replay/replay.ts';
import { chameleonReplay } from './playback.ts';

offerReplay(chameleonReplay);
