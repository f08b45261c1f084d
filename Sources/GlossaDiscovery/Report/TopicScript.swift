import GlossaEvaluation

extension HTML {
  /// Pans, zooms and searches the map, and gathers the topics' names. It sets text, and never parses any.
  static let topicScript: HTML = #"""

    {
      const one = (selector) => document.querySelector(selector);
      const each = (selector, root = document) => [...root.querySelectorAll(selector)];
      const make = (tag, text) => Object.assign(document.createElement(tag), { textContent: text, dir: "auto" });
      const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
      const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

      const svg = one(".plane svg"), tip = one(".tip"), search = one(".side input");
      const { width, height } = svg.viewBox.baseVal;
      const topics = each(".legend button").map((button, index, all) => {
        const dots = each("path", svg.children[index]).map((node) => {
          const [x, y] = node.getAttribute("d").match(/[\d.]+/g).map(Number);
          return { node, x, y, index, text: node.dataset.text, isLit: true };
        });
        const heading = button.querySelector("span").textContent;
        const words = heading.split(", ").slice(0, all.length > 12 ? 1 : 2);
        const caption = one(".captions").appendChild(make("span", words.join(", ")));
        const middle = { x: median(dots.map((dot) => dot.x)), y: median(dots.map((dot) => dot.y)) };
        return { button, dots, heading, caption, middle, keyword: caption.textContent };
      });
      const dots = topics.flatMap((topic) => topic.dots);
      const view = { x: 0, y: 0, zoom: 1 };
      let chosen = null, pointed = null, drag = null;

      const scale = () => (svg.clientWidth / width) * view.zoom;
      const onScreen = ({ x, y }) => ({ x: (x - view.x) * scale(), y: (y - view.y) * scale() });
      const onMap = (event) => {
        const box = svg.getBoundingClientRect();
        return { x: view.x + (event.clientX - box.x) / scale(), y: view.y + (event.clientY - box.y) / scale() };
      };

      // Larger topics come first, and a caption that would cover another waits for a closer zoom.
      function draw() {
        view.x = clamp(view.x, 0, width - width / view.zoom);
        view.y = clamp(view.y, 0, height - height / view.zoom);
        svg.setAttribute("viewBox", `${view.x} ${view.y} ${width / view.zoom} ${height / view.zoom}`);
        svg.style.setProperty("--dot", `${clamp(260 * Math.sqrt(scale() / dots.length), 2.5, 9)}px`);
        const taken = [];
        for (const { caption, middle, dots } of topics) {
          const { x, y } = onScreen(middle), half = 4 * caption.textContent.length + 8;
          const left = x > 0 && x < svg.clientWidth ? clamp(x, half, svg.clientWidth - half) : x;
          const covers = (other) => Math.abs(other.left - left) < other.half + half && Math.abs(other.y - y) < 24;
          caption.hidden = !dots.some((dot) => dot.isLit) || taken.some(covers);
          if (!caption.hidden) taken.push({ left, y, half });
          Object.assign(caption.style, { left: `${left}px`, top: `${y}px` });
        }
      }

      function zoom(factor, about) {
        const next = clamp(view.zoom * factor, 1, 40);
        view.x = about.x - ((about.x - view.x) * view.zoom) / next;
        view.y = about.y - ((about.y - view.y) * view.zoom) / next;
        view.zoom = next;
        point(null);
        draw();
      }

      function point(dot, showsTip = true) {
        pointed?.node.classList.remove("pointed");
        pointed = dot;
        dot?.node.classList.add("pointed");
        tip.hidden = !dot || !showsTip;
        if (tip.hidden) return;
        tip.textContent = dot.text;
        const { x, y } = onScreen(dot);
        tip.style.left = `${clamp(x - tip.offsetWidth / 2, 6, svg.clientWidth - tip.offsetWidth - 6)}px`;
        tip.style.top = `${y > tip.offsetHeight + 20 ? y - tip.offsetHeight - 14 : y + 14}px`;
      }

      function nearest(event) {
        const { x, y } = onMap(event);
        let best = null, least = 14 / scale();
        for (const dot of dots) {
          const distance = Math.hypot(dot.x - x, dot.y - y);
          if (distance < least) [best, least] = [dot, distance];
        }
        return best;
      }

      function choose(index) {
        chosen = index;
        const query = search.value.trim().toLowerCase();
        for (const dot of dots) {
          dot.isLit = (index === null || dot.index === index) && dot.text.toLowerCase().includes(query);
          dot.node.classList.toggle("faint", !dot.isLit);
        }
        const lit = dots.filter((dot) => dot.isLit), isNarrowed = index !== null || query !== "";
        one(".legend").hidden = isNarrowed;
        one(".found").hidden = !isNarrowed;
        const subject = index === null ? "Found" : `Topic ${index + 1} (${topics[index].heading})`;
        one(".found b").textContent = `${subject}: ${lit.length.toLocaleString("en")} on the map`;
        const item = (dot) => Object.assign(make("li", dot.text), { onpointerenter: () => point(dot, false) });
        one(".found ul").replaceChildren(...lit.slice(0, isNarrowed ? 300 : 0).map(item));
        one(".found").scrollTop = 0;
        draw();
      }

      svg.onpointerdown = (event) => {
        drag = { from: onMap(event), x: event.clientX, y: event.clientY, hasMoved: false };
        svg.setPointerCapture(event.pointerId);
      };
      svg.onpointermove = (event) => {
        if (!drag) return point(nearest(event));
        drag.hasMoved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > 4;
        if (!drag.hasMoved) return;
        const here = onMap(event);
        view.x += drag.from.x - here.x;
        view.y += drag.from.y - here.y;
        point(null);
        draw();
      };
      svg.onpointerup = (event) => {
        if (drag && !drag.hasMoved) {
          point(nearest(event));
          choose(pointed?.index ?? null);
        }
        drag = null;
      };
      svg.onpointercancel = () => (drag = null);
      svg.onpointerleave = (event) => event.pointerType === "mouse" && point(null);
      // The wheel scrolls the page past a whole map. A pinch, which comes as Ctrl and the wheel, always zooms.
      svg.addEventListener("wheel", (event) => {
        if (view.zoom === 1 && !event.ctrlKey) return;
        event.preventDefault();
        zoom(Math.exp(-clamp(event.deltaY, -40, 40) / 150), onMap(event));
      }, { passive: false });
      for (const button of each(".zoom button")) {
        const centre = () => ({ x: view.x + width / view.zoom / 2, y: view.y + height / view.zoom / 2 });
        button.onclick = () => zoom(Number(button.dataset.zoom), topics[chosen]?.middle ?? centre());
      }
      search.addEventListener("input", () => choose(chosen));
      one(".found button").onclick = () => {
        search.value = "";
        choose(null);
      };
      topics.forEach((topic, index) => (topic.button.onclick = () => choose(index)));
      each(".topic a").forEach((link, index) => (link.onclick = () => choose(index)));

      const fields = each(".topic input"), naming = one(".naming");
      const forShell = (word) => (/^[\w,=.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
      function rename() {
        const numbers = new Map();
        fields.forEach((field, index) => {
          const name = field.value.trim();
          if (name) numbers.set(name, [...(numbers.get(name) ?? []), index + 1]);
          topics[index].caption.textContent = name || topics[index].keyword;
        });
        const settings = [...numbers].map(([name, list]) => `${naming.dataset.setting} ${forShell(`${list}=${name}`)}`);
        naming.querySelector("code").textContent = settings.join(" ");
        naming.hidden = numbers.size === 0;
        draw();
      }
      for (const field of fields) field.oninput = rename;
      new ResizeObserver(rename).observe(svg);
    }

    """#
}
