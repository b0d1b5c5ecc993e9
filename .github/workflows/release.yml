# Publishes a tag such as v1.2.3 to npm, GitHub's container registry and its releases.
# npm takes no token: name this workflow as the package's trusted publisher there, after a first publish by hand.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
      packages: write
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          # Trusted publishing needs npm 11.5.1, which comes with this one.
          node-version: 24
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - name: Name this repository in the manifests, as provenance and the MCP registry require
        run: |
          name="io.github.$GITHUB_REPOSITORY_OWNER/spangraph"
          npm pkg set mcpName="$name" repository.type=git repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          jq --arg name "$name" --arg version "${GITHUB_REF_NAME#v}" \
            '.name = $name | .version = $version | .packages[].version = $version' server.json > "$RUNNER_TEMP/server.json"
      - run: npm ci && npm pack
      - name: Publish to npm
        run: npm publish ./spangraph-*.tgz --provenance --access public
      - name: Publish the image
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          docker build -t "$image" .
          docker push "$image"
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" ./spangraph-*.tgz "$RUNNER_TEMP/server.json" --generate-notes
