import { offerReplay } from '../../replay/replay.ts';
import { squareRemoverReplay } from './playback.ts';

offerReplay(squareRemoverReplay);
