/** The page of a live lesson, for the teacher, a pupil or a projector. */

import { embeddedJson, find } from "../lib/dom.js";
import { mount } from "../ui/mount.js";
import { stepByKeys } from "../ui/stepping.js";
import { FollowedLesson } from "./lesson.js";
import { listenTo } from "./listening.js";
import { Teaching } from "./teaching.js";
import { forClass } from "./views/class.js";
import { forTeacher } from "./views/teacher.js";

/** @type {import("./lesson.js").LessonSetup} */
const setup = embeddedJson("#setup");
const draw = mount(find("#app"), () =>
  setup.view === "teacher" ? forTeacher(teaching, followed) : forClass(followed),
);
const followed = new FollowedLesson(setup, onNews);
const teaching = new Teaching(followed.address, draw, () => followed.refresh());
let lastLesson = "";

function onNews() {
  const { shown } = followed;
  if (
    shown &&
    followed.isFresh &&
    setup.view === "teacher" &&
    JSON.stringify(shown.lesson) !== lastLesson
  ) {
    lastLesson = JSON.stringify(shown.lesson);
    teaching.follow(shown.lesson);
  }
  draw();
}

/** A change that the server missed while it was away is sent again. */
function onChange() {
  if (teaching.isUnsent && teaching.failure) teaching.change();
  followed.refresh();
}

if (setup.view === "teacher") stepByKeys((step) => teaching.step(step));
listenTo(setup.club, setup.view === "pupil" ? "lesson" : "lesson,votes", onChange, () =>
  followed.refresh(),
);
addEventListener("preferences", draw);
draw();
