extension HTML {
  /// Colours, type and layout. Blue and orange stay apart for the colour-blind.
  static let pageStyle: HTML = """

    :root {
      color-scheme: light dark;
      --page: #f6f7f9; --card: #fff; --line: #e2e5ea; --ink: #1a2029; --muted: #5c6675;
      --right: #2f6fe4; --wrong: #e8680c; --right-ink: #1c53b8; --wrong-ink: #a64404;
    }
    @media (prefers-color-scheme: dark) {
      :root {
        --page: #101318; --card: #191d25; --line: #2c323d; --ink: #e9ecf1; --muted: #9ca6b5;
        --right: #4f8df7; --wrong: #f07d24; --right-ink: #94bbff; --wrong-ink: #ffb377;
      }
    }
    .right, .first, .good, .chip { --hue: var(--right); --hue-ink: var(--right-ink); }
    .wrong, .second, .bad { --hue: var(--wrong); --hue-ink: var(--wrong-ink); }
    .agreed, .shade { --hue: var(--muted); --hue-ink: var(--muted); }

    * { box-sizing: border-box; }
    [hidden] { display: none !important; }
    body {
      margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
      font: 15px/1.55 Inter, system-ui, -apple-system, "Segoe UI", sans-serif; font-variant-ligatures: none;
    }
    header, nav, main { padding-inline: max(20px, 50% - 580px); }
    header { padding-block: 44px 20px; }
    header p { margin: 0; color: var(--muted); }
    main { padding-bottom: 72px; }
    h1 { margin: 2px 0 4px; font-size: 32px; line-height: 1.2; letter-spacing: -.02em; }
    h2 { margin: 0; font-size: 21px; letter-spacing: -.01em; }
    h3 { margin: 0 0 6px; font-size: 15px; }
    small, .note, .introduction { color: var(--muted); }
    small { font-size: 12.5px; }
    .eyebrow { font-size: 12px; font-weight: 600; letter-spacing: .08em; text-transform: uppercase; }
    .introduction { margin: 4px 0 16px; max-width: 760px; }
    .note { margin: 12px 0 0; font-size: 13.5px; }
    nav {
      position: sticky; top: 0; z-index: 9; display: flex; gap: 26px; overflow-x: auto; white-space: nowrap;
      background: var(--page); border-bottom: 1px solid var(--line);
    }
    nav a { padding: 11px 0; color: var(--muted); font-size: 14px; font-weight: 500; text-decoration: none; }
    nav a:hover { color: var(--ink); }
    section { margin-top: 52px; scroll-margin-top: 64px; }
    #summary { margin-top: 28px; }
    button, input, select { color: inherit; font: inherit; }
    button, summary, label { cursor: pointer; }
    input[type=search], select {
      width: 100%; padding: 7px 10px; font-size: 14px;
      background: var(--card); border: 1px solid var(--line); border-radius: 8px;
    }

    .card {
      min-width: 0; margin: 0; padding: 18px 20px;
      background: var(--card); border: 1px solid var(--line); border-radius: 12px;
    }
    .list + .list { margin-top: 16px; }
    .list input { max-width: 300px; margin-bottom: 8px; }
    .scroll { max-height: 620px; overflow: auto; }
    .pair { display: grid; grid-template-columns: 1fr 1fr; gap: 16px; }
    .figures { display: flex; flex-wrap: wrap; gap: 12px; }
    .figure { flex: 1 0 auto; display: grid; padding: 14px 16px; white-space: nowrap; }
    .figure span { color: var(--muted); font-size: 13px; font-weight: 500; }
    .figure strong { font-size: 30px; font-weight: 650; line-height: 1.35; letter-spacing: -.02em; }
    .figure:first-child { border-color: var(--right); box-shadow: 0 0 0 1px var(--right); }
    .figure:first-child strong { color: var(--right-ink); }
    .verdict { margin-top: 14px; }
    .verdict ul { margin: 0; padding-left: 20px; overflow-wrap: anywhere; }
    .verdict li + li { margin-top: 4px; }
    .banner {
      margin: 12px 0 0; padding: 9px 14px; border-radius: 8px; font-size: 14px;
      color: var(--hue-ink); background: color-mix(in srgb, var(--hue) 12%, var(--card));
    }

    table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
    th, td { padding: 7px 10px; }
    th {
      position: sticky; top: 0; background: var(--card); color: var(--muted); font-size: 13px;
      font-weight: 500;
    }
    td { border-top: 1px solid var(--line); }
    th button { padding: 0; background: none; border: 0; white-space: nowrap; }
    th[aria-sort] { color: var(--ink); }
    th[aria-sort=ascending] button::before { content: "↑ "; }
    th[aria-sort=descending] button::before { content: "↓ "; }
    .text { text-align: left; }
    .number { text-align: right; white-space: nowrap; }
    .sortable .text { width: 28%; min-width: 110px; }
    .bar {
      float: left; width: calc(100% - 90px); height: 6px; margin: 8px 0 0 24px; border-radius: 3px;
      background: linear-gradient(to right, var(--right) var(--value), var(--line) 0);
    }
    dl { display: grid; grid-template-columns: 170px 1fr; gap: 6px 16px; font-size: 14px; }
    dt { color: var(--muted); }
    dd { margin: 0; }

    article { padding: 14px 0; border-top: 1px solid var(--line); }
    .card > article:first-child { padding-top: 0; border-top: 0; }
    article p { max-width: 900px; margin: 0 0 4px; }
    summary {
      padding: 12px 0 4px; border-top: 1px solid var(--line); color: var(--right-ink); font-weight: 500;
    }
    details[open] summary { display: none; }
    mark, .chip {
      color: inherit; border-radius: 4px;
      background: color-mix(in srgb, var(--hue) calc(8% + 34% * var(--strength, .4)), transparent);
    }
    mark { padding: 1px; }
    mark sub { color: var(--hue-ink); font-size: 10.5px; font-weight: 650; vertical-align: 1px; }
    .answer { color: var(--muted); font-size: 13px; }
    .answer b { margin-right: 6px; color: var(--hue-ink); font-weight: 600; }
    .answer mark { padding: 1px 5px; color: var(--ink); }
    .tagged { display: grid; grid-template-columns: 68px 1fr; align-items: baseline; }
    .tagged > span { color: var(--muted); font-size: 12px; }
    .tagged mark { padding: 1px 4px; }
    .features {
      display: grid; grid-template-columns: min(210px, 30%) 1fr; gap: 16px; padding: 9px 0; font-size: 14px;
    }
    .features + .features { border-top: 1px solid var(--line); }
    .features b { font-weight: 600; }
    .features div { display: flex; flex-wrap: wrap; align-content: start; gap: 5px; }
    .chip { padding: 1px 8px; font-size: 13px; white-space: pre-wrap; }

    @media (max-width: 860px) {
      .pair { grid-template-columns: 1fr; }
      .figure { flex: 1 1 40%; white-space: normal; }
      .bar { display: none; }
      dl { grid-template-columns: 110px 1fr; }
    }
    @media print {
      nav { display: none; }
      .scroll { max-height: none; }
      * { print-color-adjust: exact; }
    }

    """
}
