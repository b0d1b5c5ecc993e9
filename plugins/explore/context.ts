import type { ServiceContext } from 'spangraph/plugin';

/** What a tool and a service both have. */
export type Context = Pick<ServiceContext, 'project' | 'graph' | 'use' | 'useIfPresent'>;
