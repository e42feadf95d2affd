"""A page script that records what is animated, and lets a scene go on only when a test calls `goOn()`."""

RECORD = """
    window.animated = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (keyframes, options) {
        const animation = animate.call(this, keyframes, options);
        const timing = ["offset", "computedOffset", "easing", "composite"];
        const properties = animation.effect.getKeyframes().flatMap(Object.keys).filter((key) => !timing.includes(key));
        const start = options.delay ?? 0;
        const what = this.ariaLabel ?? this.className;
        if (!options.pseudoElement) animated.push({ what, start, end: start + options.duration, properties });
        return animation;
    };
    // A scene's timers wait for goOn().
    const cues = [];
    const wait = setTimeout;
    const isCue = () => new Error().stack.includes("at at (");
    window.setTimeout = (action, delay) => isCue() ? -cues.push(action) : wait(action, delay);
    const clear = clearTimeout;
    window.clearTimeout = (timer) => timer < 0 ? delete cues[-timer - 1] : clear(timer);
    window.goOn = () => cues.slice().forEach((cue, index) => (delete cues[index], cue()));
    addEventListener("board", () => (window.inTouch = true), true);
"""
