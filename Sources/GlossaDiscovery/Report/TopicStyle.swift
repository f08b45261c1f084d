import GlossaEvaluation

extension HTML {
  /// The map and the topics' cards. Whatever stands for a topic takes its colour from two variables.
  static let topicStyle: HTML = """

    :root { --lightness: .66; }
    @media (prefers-color-scheme: dark) { :root { --lightness: .8; } }
    [data-topic] { --colour: oklch(calc(var(--lightness) - .07 * var(--shade)) .15 var(--angle)); }
    [data-topic] i { flex: none; width: 10px; height: 10px; border-radius: 50%; background: var(--colour); }
    #map { margin-top: 28px; }

    .atlas { display: grid; grid-template-columns: 1fr 320px; padding: 0; overflow: hidden; }
    .plane { position: relative; min-width: 0; overflow: hidden; }
    .plane svg { display: block; width: 100%; cursor: grab; touch-action: pan-y; user-select: none; }
    .plane path {
      stroke: var(--colour); stroke-width: var(--dot, 5px); stroke-linecap: round; stroke-opacity: .8;
      vector-effect: non-scaling-stroke;
    }
    .plane path.faint { stroke: var(--muted); stroke-opacity: .13; }
    .plane path.pointed { stroke: var(--ink); stroke-opacity: 1; stroke-width: 12px; }
    .captions { position: absolute; inset: 0; pointer-events: none; }
    .captions span {
      position: absolute; translate: -50% -125%; white-space: nowrap; font-size: 12px; font-weight: 600;
      text-shadow: 0 0 2px var(--card), 0 0 2px var(--card), 0 0 3px var(--card), 0 0 3px var(--card);
    }
    .tip {
      position: absolute; width: max-content; max-width: min(320px, 90%); padding: 8px 11px; border-radius: 8px;
      font-size: 13.5px; color: var(--card); background: var(--ink); pointer-events: none;
    }
    .zoom { position: absolute; left: 12px; bottom: 12px; display: flex; gap: 4px; }
    .zoom button, .found button {
      flex: none; min-width: 30px; padding: 3px 9px; font-size: 13px; white-space: nowrap;
      background: var(--card); border: 1px solid var(--line); border-radius: 7px;
    }

    .side {
      display: flex; flex-direction: column; gap: 8px; height: 0; min-height: 100%; padding: 14px 14px 0;
      border-left: 1px solid var(--line);
    }
    .legend, .found { flex: 1; min-height: 0; overflow: auto; font-size: 13.5px; }
    .legend button {
      display: flex; align-items: center; gap: 9px; width: 100%; padding: 5px 6px; text-align: start;
      background: none; border: 0; border-radius: 7px;
    }
    .legend button:hover, .found li:hover { background: var(--page); }
    .legend span { flex: 1; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
    .legend small { white-space: nowrap; }
    .found p { display: flex; align-items: start; justify-content: space-between; gap: 8px; margin: 4px 0 8px; }
    .found ul, .topic ul { margin: 0; padding: 0; list-style: none; }
    .found li, .topic li { padding: 6px 0; border-top: 1px solid var(--line); }

    .cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(340px, 100%), 1fr)); gap: 16px; }
    .topic { display: flex; flex-direction: column; gap: 10px; font-size: 13.5px; }
    .topic h3 { display: flex; align-items: center; gap: 8px; margin: 0; }
    .topic a { color: inherit; text-decoration: none; }
    .topic a:hover { text-decoration: underline; }
    .topic small { margin-left: auto; font-weight: 400; }
    .topic ul { flex: 1; }
    .chips { display: flex; flex-wrap: wrap; gap: 5px; }
    .topic .chip { --hue: var(--colour); }
    .list .topic input {
      max-width: none; margin: 0; padding: 6px 10px;
      background: var(--page); border: 1px solid var(--line); border-radius: 8px;
    }
    .naming { position: sticky; bottom: 12px; margin-top: 16px; border-color: var(--right); }
    .naming code { display: block; max-height: 6em; overflow: auto; font-size: 13px; user-select: all; }

    @media (max-width: 860px) {
      .atlas { grid-template-columns: 1fr; }
      .side { height: 340px; min-width: 0; min-height: 0; border-left: 0; border-top: 1px solid var(--line); }
    }

    """
}
