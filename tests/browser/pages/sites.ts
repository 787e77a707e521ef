/** Small pages with each site's structure. Their names and posts are made up. */

export interface Post {
  id: number;
  html: string;
  author: string;
  /** An ISO time. */
  written: string;
  edited?: string;
}

let lastId = 100;

export function post(html: string, details: Partial<Post> = {}): Post {
  return { id: ++lastId, html, author: "user_one", written: "2025-05-04T10:00:00Z", ...details };
}

const STYLE = `
  :root { color-scheme: light; } .dark { color-scheme: dark; background: #14171a; color: #d5d9dd; }
  body { font: 15px/1.5 sans-serif; max-width: 760px; margin: 24px auto; }
  shreddit-post, shreddit-comment, shreddit-profile-comment { display: block; margin: 16px 0; }
  .pointer-events-none { pointer-events: none; }`;

export function page(body: string, { head = "", bodyClass = "" } = {}): string {
  return `<!doctype html><html lang="en"><head><title>A thread</title>${head}<style>${STYLE}</style>
    </head><body class="${bodyClass}"><main id="posts">${body}</main></body></html>`;
}

const times = ({ written, edited }: Post) => (edited ? [written, edited] : [written]);
const each = <T>(items: T[], draw: (item: T) => string) => items.map(draw).join("");

export const redditNew = {
  url: "https://www.reddit.com/r/example/comments/abc/a_thread/",
  page: (content: string) => page(`<shreddit-app>${content}</shreddit-app>`),
  post: ({ id, html, author, written }: Post, wrap = (body: string) => body) => `
    <shreddit-post id="t3_${id}" author="${author}" permalink="/r/example/comments/${id}/"
        post-language="en" created-timestamp="${written}">
      <shreddit-post-text-body slot="text-body">${wrap(`<div slot="text-body">
        <div id="t3_${id}-post-rtjson-content" class="md">${html}</div></div>`)}
      </shreddit-post-text-body>
    </shreddit-post>`,
  feedCard: (item: Post) =>
    `<article>${redditNew.post(
      item,
      (body) => `<a href="/elsewhere" class="pointer-events-none" slot="text-body">${body}</a>`,
    )}</article>`,
  comment: (item: Post, replies = "") => `
    <shreddit-comment thingid="t1_${item.id}" author="${item.author}" created="${item.written}"
        permalink="/r/example/comments/abc/comment/${item.id}/">
      <details role="article" open>
        <summary><div slot="commentMeta">${item.author}
          ${each(times(item), (time) => `<faceplate-timeago ts="${time}"></faceplate-timeago>`)}
        </div></summary>
        <div><div id="t1_${item.id}-comment-rtjson-content" class="md" slot="comment">
          <div id="t1_${item.id}-post-rtjson-content">${item.html}</div></div></div>
        <shreddit-overflow-menu rendered-translation-state="original"></shreddit-overflow-menu>
        <div>${replies}</div>
      </details>
    </shreddit-comment>`,
  profileComment: ({ id, html }: Post) => `
    <shreddit-profile-comment comment-id="t1_${id}">
      <div class="md"><div id="-post-rtjson-content" class="md">${html}</div></div>
    </shreddit-profile-comment>`,
};

export const redditOld = {
  url: "https://old.reddit.com/r/example/comments/abc/a_thread/",
  page: (content: string, sidebar = "") =>
    page(`<div class="side"><div class="usertext-body"><div class="md">${sidebar}</div></div></div>
      <div class="sitetable">${content}</div>`),
  thing: (kind: "link" | "comment" | "message", item: Post, replies = "") => `
    <div class="thing ${kind}" data-author="${item.author}" data-permalink="/r/example/${item.id}/">
      <div class="entry">
        <p class="tagline">${each(times(item), (time) => `<time datetime="${time}"></time>`)}</p>
        <form class="usertext"><div class="usertext-body"><div class="md">${item.html}</div></div></form>
      </div>
      <div class="child"><div class="sitetable">${replies}</div></div>
    </div>`,
};

export const stackExchange = {
  url: "https://stackoverflow.com/questions/1/a-question",
  page: (content: string) => page(content, { bodyClass: "question-page unified-theme" }),
  post: (kind: "question" | "answer", item: Post, comments = "") => `
    <div class="${kind}" data-${kind}id="${item.id}" data-author-username="${item.author}">
      <div class="s-prose js-post-body" itemprop="text">${item.html}</div>
      ${each(
        times(item),
        (time) => `<div class="post-signature">
          <span class="relativetime" title="${time.replace("T", " ")}"></span></div>`,
      )}
      ${comments}
    </div>`,
  comment: ({ id, html, author, written }: Post) => `
    <ul><li id="comment-${id}" class="comment" itemprop="comment">
      <span class="comment-copy" itemprop="text">${html}</span> <a class="comment-user">${author}</a>
      <span class="relativetime-clean" title="${written}, License: CC BY-SA 4.0"></span>
    </li></ul>`,
  followUp: ({ id, html, author, written }: Post) => `
    <div id="follow-up-${id}" itemprop="comment">
      <a class="comment-user">${author}</a> <time title="${written}"></time>
      <div itemprop="text"><!--[--><!---->${html}<!----><!--]--></div>
    </div>`,
};

export const hackerNews = {
  url: "https://news.ycombinator.com/item?id=1",
  page: (rows: string) =>
    page(`<table id="hnmain"><tr><td><table>${rows}</table></td></tr></table>`),
  comment: ({ id, html, author, written }: Post) => `
    <tr class="athing comtr" id="${id}"><td>
      <span class="comhead"><a class="hnuser">${author}</a>
        <span class="age" title="${written} 1"><a href="item?id=${id}">some time ago</a></span></span>
      <div class="comment"><div class="commtext c00">${html}</div></div>
    </td></tr>`,
};

export const discourse = {
  // The extension may always read localhost, so no question from the browser stops a test.
  url: "http://localhost/t/a-topic/1",
  page: (content: string, bodyClass = "archetype-regular") =>
    page(content, { head: '<meta name="generator" content="Discourse 2026.2.0">', bodyClass }),
  post: ({ id, html, author, written }: Post) => `
    <div class="topic-post" data-post-number="${id}"><article data-post-id="${id}">
      <div class="names"><a data-user-card="${author}">${author}</a></div>
      <a class="post-date" href="/t/a-topic/1/${id}">
        <span class="relative-date" data-time="${Date.parse(written)}">May 4</span></a>
      <div class="cooked">${html}</div>
    </article></div>`,
};
