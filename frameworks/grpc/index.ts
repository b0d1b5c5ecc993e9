import { definePlugin } from 'spangraph/plugin';
import { isGeneratedPath } from './names.js';

const REGISTERS = /\.(service|addService)\(|@GrpcMethod\(/;

export default definePlugin({
  name: 'grpc',
  apiVersion: 1,
  description: 'Joins the rpcs and fields of .proto files to their clients, servers, routes and generated code',
  relations: {
    serves: { meaning: 'implements this remote procedure', traits: ['replaces', 'implied'] },
    generated_from: { meaning: 'was generated from this definition', traits: ['uses', 'names', 'implied'] },
  },
  frameworks: [
    {
      name: 'grpc',
      recognizes: ({ language }) => language === 'protobuf',
      extract: async (file) => (await import('./proto.js')).extract(file),
      policy: async () => (await import('./policy.js')).policy,
    },
    {
      name: 'grpc-code',
      recognizes: ({ path, text }) => isGeneratedPath(path) || (/grpc|connectrpc/i.test(text) && REGISTERS.test(text)),
      extract: async (file) => (await import('./code.js')).extract(file),
    },
  ],
});
