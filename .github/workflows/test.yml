name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 22, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          # Installing from a git URL clones this checkout.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      # Under CI=true a test fails without Chromium, Redis or a model. The `checks` job has those; here they are skipped.
      - run: CI= npm test
      - run: npm run check:install

  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: sudo apt-get update && sudo apt-get install -y redis-server
      - run: .ci/run

  install:
    strategy:
      fail-fast: false
      matrix:
        npm: [10, 11, 12]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm install --global npm@${{ matrix.npm }}
      - run: npm ci
      - run: npm run check:install

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: docker build -t spangraph .
      - run: docker run --rm -v "$PWD:/repo:ro" spangraph callers openProject
      - run: docker run -d -v "$PWD:/repo:ro" -e PORT=9000 -e SPANGRAPH_API_KEY=test -p 127.0.0.1:9000:9000 spangraph
      - run: curl --fail --retry 10 --retry-all-errors http://127.0.0.1:9000/healthz
