import { blank } from 'spangraph/language';
import { Markup } from './markup.js';

const CUE = /^(?:\d+\n)?(?:(\d+):)?(\d\d):(\d\d)[.,]\d+ +--> .*$/gm;
const SECTION_SECONDS = 120;

/** Cues are too short to be worth a node each, so a section holds two minutes of them. */
export function readSubtitles(source: string): Markup {
  const markup = new Markup();
  let next = 0;
  const readCue = (cue: string, hours = '00', minutes = '', seconds = '', start = 0) => {
    const time = (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
    if (time >= next) {
      markup.headings.push({ title: `${hours}:${minutes}:${seconds}`, level: 1, start, bodyStart: start });
      next = time + SECTION_SECONDS;
    }
    return blank(cue);
  };
  markup.prose = source.replace(CUE, readCue).replace(/^WEBVTT.*|<[^<>\n]{1,80}>/g, blank);
  return markup;
}
