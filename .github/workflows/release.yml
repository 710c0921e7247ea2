name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      # One runner for each package, because npm installs native code only for the machine that it runs on.
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci --ignore-scripts
      - name: Name the signing certificate, if there is one
        if: runner.os == 'macOS'
        env:
          CERTIFICATE: ${{ secrets.MAC_CERTIFICATE }}
        # electron-builder takes an empty CSC_LINK for a path.
        run: if [ -n "$CERTIFICATE" ]; then echo "CSC_LINK=$CERTIFICATE" >> "$GITHUB_ENV"; fi
      - run: npm run package
        env:
          CSC_KEY_PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          WIN_CSC_LINK: ${{ secrets.WINDOWS_CERTIFICATE }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
      - name: Run the packaged app
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npm run test:package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/bundle-studio-*
          if-no-files-found: error

  tarball:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - run: npm ci
      # Ubuntu otherwise denies Chromium's sandbox to an Electron that npm installed.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: xvfb-run -a npm run test:install
      - run: xvfb-run -a npm run test:kills
      - run: bash .ci/disk-faults
      - run: npm run test:runtime
      - run: npm pack
      - run: mv "$(npm run --silent package:runtime)" .
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: bundle-studio-*.tgz
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [package, tarball]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum bundle-studio-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes bundle-studio-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
