import { test } from 'node:test';
import { checkLinks } from 'spangraph/testing';
import plugin from './index.js';

const SOURCE = `
# file: jobs.py
from taskqueue import enqueue, task
@task("mail.send")
def send_mail(): ...
def later(name):
    enqueue(name)
# file: signup.py
from jobs import later
def sign_up():
    later("mail.send")
    # ^ enqueues jobs.py::send_mail
    later("mail.sned")
    # ^ broken
`;

test('a name is followed through a wrapper', () => checkLinks(SOURCE, { plugins: [plugin] }));
