extension HTML {
  /// The look of the heat map and the charts.
  static let figureStyle: HTML = """

    .legend {
      display: flex; flex-wrap: wrap; gap: 2px 16px; margin: 0 0 10px; color: var(--muted); font-size: 12.5px;
    }
    .legend span::before {
      content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 6px;
      border-radius: 3px; background: var(--hue);
    }
    .legend .shade::before { opacity: .3; }
    .legend label { margin-left: auto; }
    .legend input { margin: 0 2px 0 0; vertical-align: -2px; }

    svg { display: block; width: 100%; }
    svg text { fill: var(--muted); font-size: 11px; }
    svg rect { fill: var(--muted); opacity: .22; }
    svg circle { fill: var(--right); stroke: var(--card); stroke-width: 1.5; }
    svg polyline { fill: none; stroke: var(--hue); stroke-width: 2.2; stroke-linejoin: round; }
    svg .guide { stroke: var(--muted); stroke-width: 1; stroke-dasharray: 4 4; }
    svg .grid { stroke: var(--line); }
    svg .whisker { stroke: var(--right); stroke-width: 2; stroke-linecap: round; opacity: .4; }

    .explorer { display: grid; grid-template-columns: minmax(0, 1fr) 390px; gap: 16px; }
    .explorer > div { container-type: inline-size; }
    .explorer aside { display: flex; flex-direction: column; height: 0; min-height: max(100%, 380px); }
    #examples { overflow: auto; font-size: 13.5px; }
    #examples > .note { margin: 10px 0; }
    #examples article { padding: 10px 0; }

    .map {
      display: grid; grid-template-columns: max-content max-content; justify-content: safe center;
      max-height: 680px; overflow: auto; font-size: 12.5px; --label: min(150px, 28cqw);
      --fit: calc((100cqw - var(--label) - 12px) / var(--count));
    }
    .map.large { --cell: clamp(48px, var(--fit), min(130px, 460px / var(--count))); --digits: 15px; }
    .map.medium { --cell: clamp(28px, var(--fit), 48px); --digits: 10.5px; }
    .map.small { --cell: 21px; --digits: 10px; font-size: 11.5px; }
    .corner, .columns, .rows { position: sticky; z-index: 2; background: var(--card); color: var(--muted); }
    .corner { top: 0; left: 0; z-index: 3; display: flex; align-items: end; justify-content: end; }
    .corner { padding: 0 8px 6px 0; font-size: 10.5px; white-space: pre; text-align: right; }
    .columns { top: 0; display: flex; align-items: end; }
    .rows { left: 0; }
    .columns span, .rows span {
      display: block; overflow: hidden; line-height: var(--cell); text-overflow: ellipsis;
      white-space: nowrap;
    }
    .rows span {
      max-width: var(--label); height: var(--cell); margin-left: auto; padding-right: 8px; text-align: right;
    }
    .columns span {
      width: var(--cell); max-height: 130px; padding-top: 6px; writing-mode: vertical-rl; rotate: 180deg;
    }
    .large .columns span {
      padding: 0 2px 6px; line-height: 1.3; text-align: center; writing-mode: horizontal-tb; rotate: none;
    }
    .cells {
      position: relative; width: calc(var(--count) * var(--cell)); height: calc(var(--count) * var(--cell));
      background: linear-gradient(var(--card) 1px, transparent 0) 0 0 / 100% var(--cell),
        linear-gradient(90deg, var(--card) 1px, var(--page) 0) 0 0 / var(--cell) 100%;
    }
    .cells button {
      position: absolute; top: calc(var(--row) * var(--cell) + 1px);
      left: calc(var(--column) * var(--cell) + 1px);
      width: calc(var(--cell) - 1px); height: calc(var(--cell) - 1px); padding: 0; border: 0;
      overflow: hidden;
      font-size: var(--digits); font-weight: 500; white-space: nowrap;
      background: color-mix(in srgb, var(--hue) calc(6% + 54% * var(--strength)), var(--card));
    }
    .cells button:hover, .cells .selected { z-index: 1; outline: 2px solid var(--ink); outline-offset: -2px; }

    .card:has(#overview:checked) .map { --cell: calc(min(100cqw, 670px) / var(--count)); display: block; }
    .card:has(#overview:checked) .map > :not(.cells) { display: none; }
    .card:has(#overview:checked) .cells { margin: auto; background: var(--page); }
    .card:has(#overview:checked) .cells button {
      width: var(--cell); height: var(--cell); font-size: 0;
      background: color-mix(in srgb, var(--hue) calc(30% + 70% * var(--strength)), var(--card));
    }

    @media (max-width: 860px) {
      .explorer { grid-template-columns: minmax(0, 1fr); }
      .map.large { --label: 22cqw; --cell: max(42px, min(var(--fit), 110px)); --digits: 12px; }
      .explorer aside { height: auto; min-height: 0; max-height: 480px; }
    }

    """
}
