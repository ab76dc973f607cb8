// Tells a browser that is too old for the pages so. It is a plain script in old syntax, so that any
// browser can run it.

(function () {
  /**
   * @param {string} path
   * @param {function(any): void} use
   */
  function get(path, use) {
    var request = new XMLHttpRequest();
    request.onload = function () {
      use(JSON.parse(request.responseText));
    };
    request.open("GET", path);
    request.send();
  }

  function explain() {
    if (document.documentElement.hasAttribute("data-too-old")) return;
    document.documentElement.setAttribute("data-too-old", "");
    get("/api/games", function (catalogue) {
      var own = navigator.language.slice(0, 2);
      var lang = catalogue.languages.indexOf(own) >= 0 ? own : catalogue.lang;
      get("/api/words/" + lang, function (words) {
        var message = document.createElement("p");
        message.className = "too-old";
        message.textContent = words.screens.too_old;
        document.documentElement.lang = lang;
        document.body.appendChild(message);
      });
    });
  }

  // This property came with iOS 15 and Chrome 88. A module that does not parse is another sign.
  if (!window.CSS || !CSS.supports("aspect-ratio", "1")) explain();
  window.addEventListener("error", function (event) {
    var started = document.querySelector("#page *");
    if (!started && event.error instanceof SyntaxError) explain();
  });
})();
