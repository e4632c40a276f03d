// The stand-in LMS's API. `scorm-again` holds the values and checks each call against the standard;
// `refused` lists those that broke it. Commits follow the habits of Moodle's SCORM 1.2 player:
//
// - Only what differs from the last try is sent, whether or not that try arrived.
// - A score is loaded as text and set as a number, so setting it again sends it again.
// - If the request throws, a beacon is sent, and the answer is "true".
// - From a `beforeunload` until the page is next shown, every commit is such a beacon.
// - A status of "not attempted" becomes "completed" at the end.

function startLms({ cmi, login, keepsAll }) {
  const api = (window.API = new Scorm12API({ logLevel: 5 }));
  api.loadFromJSON({ cmi });
  Object.assign(window, { refused: [], finished: false });
  const flat = (value, name) =>
    typeof value === "object"
      ? Object.entries(value).flatMap(([key, part]) => flat(part, `${name}.${key}`))
      : [[name, value]];
  const isWritable = ([name]) => !/student_id|credit|entry/.test(name);
  const values = Object.fromEntries(flat(cmi, "cmi").filter(isWritable));
  let tried = { ...values };
  let usesBeacons = false;
  for (const name of ["beforeunload", "pagehide"]) addEventListener(name, () => (usesBeacons = true));
  addEventListener("visibilitychange", () => (usesBeacons = document.hidden));

  function send() {
    const sent = Object.entries(values).filter(([name, value]) => keepsAll || tried[name] !== value);
    tried = { ...values };
    const texts = Object.fromEntries(sent.map(([name, value]) => [name, String(value)]));
    const body = JSON.stringify({ student: cmi.core.student_id, login, values: texts });
    if (!usesBeacons) {
      try {
        const request = new XMLHttpRequest();
        request.open("POST", "commit", false);
        request.send(body);
        return String(request.responseText === "true");
      } catch {}
    }
    return String(navigator.sendBeacon("commit", body));
  }

  for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue"]) {
    const real = api[name].bind(api);
    api[name] = (element, value) => {
      const isTooLong = element === "cmi.suspend_data" && value?.length > 4096;
      const result = isTooLong ? "false" : real(element, value);
      if (finished || isTooLong || (element && api.LMSGetLastError() !== "0")) {
        refused.push([name, element, value]);
      } else if (name === "LMSSetValue" && element !== "cmi.core.session_time") {
        values[element] = element.includes(".score.") ? Number(value) : value;
      }
      return result;
    };
  }
  api.LMSCommit = send;
  api.LMSFinish = () => {
    finished = true;
    values["cmi.core.lesson_status"] ??= "completed";
    return send();
  };
}
