import { SCRIPT_LANGUAGES, scriptPrelude } from 'spangraph/framework';
import { definePlugin } from 'spangraph/plugin';

export default definePlugin({
  name: 'styled',
  apiVersion: 1,
  description: 'styled-components, Emotion and MUI: a styled component stands in for the one that it styles',
  frameworks: [
    {
      name: 'styled',
      languages: SCRIPT_LANGUAGES,
      packages: ['styled-components', '@emotion/styled', '@mui/material', '@mui/system'],
      preludes: [scriptPrelude('styled', import.meta.url)],
    },
  ],
});
