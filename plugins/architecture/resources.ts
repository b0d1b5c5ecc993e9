import { communityService, type Resource, reportService } from 'spangraph/tool';

const pages = () => import('./pages.js');

export const resources: readonly Resource[] = [
  {
    name: 'report',
    uri: 'spangraph://report',
    description: 'Communities, hubs, surprises, cycles and questions to ask',
    mimeType: 'text/markdown',
    read: async ({ project, graph }) => (await project.services(graph).use(reportService)).markdown(),
  },
  {
    name: 'community',
    uri: 'spangraph://community/{id}',
    description: "A community's members, inner edges and boundary edges",
    mimeType: 'text/markdown',
    requires: [communityService],
    read: async ({ project, graph }, { id = '' }) => (await pages()).communityPage(project, graph, id),
  },
  {
    name: 'schema',
    uri: 'spangraph://schema',
    description: 'The kinds of nodes, the relations and the confidences',
    mimeType: 'application/json',
    read: async ({ project, graph }) => (await pages()).schemaPage(project, graph),
  },
  {
    name: 'stats',
    uri: 'spangraph://stats',
    description: 'Counts by language, kind, relation and confidence',
    mimeType: 'application/json',
    read: async ({ project, graph }) => (await pages()).statsPage(project, graph),
  },
];
