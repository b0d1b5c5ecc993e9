/** The settings of every plugin that listens on a port. */

import { type Parameter, parameter } from '../../../core/plugin/parameter.js';
import { defineSetting, type Setting, variableOf } from '../../../core/plugin/setting.js';

/** A setting that also answers to graphlore's and Graphify's spellings of its variable. */
export function inheritedSetting<Value>(name: string, value: Parameter<Value>): Setting<Value> {
  const fallbacks = ['GRAPHLORE', 'GRAPHIFY'].map((prefix) => variableOf(name).replace('SPANGRAPH', prefix));
  return defineSetting({ name, parameter: value, variables: fallbacks });
}

export const httpSettings = {
  host: inheritedSetting('host', parameter.text('The address to listen on').default('127.0.0.1')),
  port: inheritedSetting(
    'port',
    parameter.integer('The port to listen on: for serve, PORT or else 8000; for view, 8787; 0 takes a free one', {
      max: 65_535,
    }),
  ),
  apiKey: {
    ...inheritedSetting('apiKey', parameter.text('The bearer key that HTTP clients must send')),
    isSecret: true,
  },
  allowUnauthenticated: defineSetting({
    name: 'allowUnauthenticated',
    parameter: parameter.flag('Listen beyond loopback without a key'),
  }),
  allowedHosts: inheritedSetting(
    'allowedHosts',
    parameter.list('Host and Origin names to accept besides loopback; name:* for any port, * for no check'),
  ),
};
