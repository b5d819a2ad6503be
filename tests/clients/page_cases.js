async (cases) => {
  const { answers } = await import("./answers.js");
  const kit = await (await import("./models.js")).loadAll();
  const results = [];
  for (const { task, picture, language, audience } of cases) {
    const image = await createImageBitmap(await (await fetch(`reference/${picture}`)).blob());
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    results.push(await answers[task](kit, canvas.getImageData(0, 0, image.width, image.height), kit.phrases[language], audience));
  }
  return results;
}
