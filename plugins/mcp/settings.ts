import { defineSetting, httpSettings, inheritedSetting, parameter } from 'spangraph/plugin';

export const DEFAULT_PORT = 8000;

export const serverSettings = {
  toolset: {
    ...inheritedSetting(
      'toolset',
      parameter.list('The tools to offer: full, lean, agent, locate, or names').default(['full']),
    ),
    isSafe: true,
  },
  toolPrefix: defineSetting({
    name: 'toolPrefix',
    parameter: parameter.text("Stands before every tool's name over MCP").default(''),
    isSafe: true,
  }),
  transport: inheritedSetting(
    'transport',
    parameter.choice('How clients connect', ['stdio', 'streamable-http', 'http', 'sse']).default('stdio'),
  ),
  host: httpSettings.host,
  port: httpSettings.port,
  apiKey: httpSettings.apiKey,
  allowUnauthenticated: httpSettings.allowUnauthenticated,
  allowedHosts: httpSettings.allowedHosts,
  restrictPaths: inheritedSetting('restrictPaths', parameter.flag('Refuse to add other projects; always on over HTTP')),
  graphUi: inheritedSetting('graphUi', parameter.flag('Serve the viewer at /graph beside HTTP')),
  maxBodySize: defineSetting({
    name: 'maxBodySize',
    parameter: parameter.integer('The largest HTTP request, in bytes', { min: 1024, max: 2 ** 28 }).default(2 ** 22),
  }),
  maxSessions: defineSetting({
    name: 'maxSessions',
    parameter: parameter.integer('The most HTTP sessions at one time', { min: 1 }).default(500),
  }),
  sessionTimeout: defineSetting({
    name: 'sessionTimeout',
    parameter: parameter
      .number('Seconds after which an idle HTTP session ends', { min: 0.1, max: 604_800 })
      .default(3600),
  }),
};
