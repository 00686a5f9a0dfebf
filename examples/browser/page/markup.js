// The parts of a table, which the other modules fill in.

export const MARKUP = `
  <div id="problem" role="alert"></div>
  <div id="notices" role="status"></div>
  <header id="header">
    <h1 id="game"></h1>
    <p><b id="variant" dir="auto"></b><span id="round"></span></p>
    <button id="see-result" hidden></button>
    <button id="see-pairs" hidden></button>
    <button id="see-rules" hidden>?</button>
  </header>
  <main id="main">
    <div id="table" hidden>
      <div id="left"></div>
      <div id="opposite"></div>
      <div id="right"></div>
      <div id="own"></div>
      <section id="stage">
        <h2 id="prompt" tabindex="-1" aria-live="polite"></h2>
        <div id="fan"></div>
        <div id="own-move" aria-live="polite"></div>
        <p id="news" aria-live="polite"></p>
      </section>
      <section id="mine"></section>
    </div>
    <div id="result" class="panel" role="dialog" aria-labelledby="verdict" hidden></div>
    <div id="rules" class="panel" role="dialog" aria-labelledby="see-rules" hidden></div>
    <div id="pairs" class="panel" role="dialog" aria-labelledby="see-pairs" hidden></div>
  </main>
`;
