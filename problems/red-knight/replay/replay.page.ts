import { offerReplay } from '../../replay/replay.ts';
import { redKnightReplay } from './playback.ts';

offerReplay(redKnightReplay);
