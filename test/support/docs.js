/** The files that a page of Markdown links to. */
export const linksOf = (text) =>
  [...text.replace(/```[\s\S]*?```/g, '').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => link);
